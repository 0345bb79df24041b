//! What the serde forms share. They are written without `derive`, which makes a small program's build about 30% longer.

#[allow(unused_imports)]
pub(crate) use super::from_text;

/// A value that serialises as a struct with these fields.
macro_rules! object {
    ($name:ident { $($field:ident: $value:expr),+ $(,)? }) => {{
        #[allow(non_camel_case_types)]
        struct Object<$($field),+> {
            $($field: $field,)+
        }

        #[allow(non_camel_case_types)]
        impl<$($field: serde::Serialize),+> serde::Serialize for Object<$($field),+> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let mut fields = serializer.serialize_struct(stringify!($name), [$(stringify!($field)),+].len())?;
                $(fields.serialize_field(stringify!($field), &self.$field)?;)+
                fields.end()
            }
        }

        Object { $($field: $value),+ }
    }};
}
pub(crate) use object;
