pub(crate) use super::from_text;
