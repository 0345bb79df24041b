#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Choices;
