//! What the serde forms share. They are written without `derive`, which would slow every user's build.

use core::fmt::{self, Display};

/// Reads a value from its text.
pub(crate) fn from_text<'de, D, T>(deserializer: D, expecting: &'static str) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: core::str::FromStr<Err: Display>,
{
    struct Visitor<T>(&'static str, core::marker::PhantomData<T>);

    impl<T: core::str::FromStr<Err: Display>> serde::de::Visitor<'_> for Visitor<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{} as text", self.0)
        }

        fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }

    // An owned string, because some formats refuse to lend a long one.
    deserializer.deserialize_string(Visitor(expecting, core::marker::PhantomData))
}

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

/// Implements `Serialize` and `Deserialize` for a struct, field by field. Reading skips unknown fields.
macro_rules! serde_as_struct {
    ($expecting:literal, $name:ident { $($field:ident),+ }) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&$crate::text::serial::object!($name { $($field: self.$field),+ }), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess};

                struct Visitor;

                impl<'de> serde::de::Visitor<'de> for Visitor {
                    type Value = $name;

                    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.write_str($expecting)
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                        Ok($name {
                            $($field: seq.next_element()?.ok_or_else(|| Error::missing_field(stringify!($field)))?,)+
                        })
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                        $(let mut $field = None;)+
                        while let Some(key) = map.next_key::<$crate::text::serial::FieldName>()? {
                            match &*key.0 {
                                $(stringify!($field) => {
                                    if $field.replace(map.next_value()?).is_some() {
                                        return Err(Error::duplicate_field(stringify!($field)));
                                    }
                                })+
                                _ => _ = map.next_value::<IgnoredAny>()?,
                            }
                        }
                        Ok($name {
                            $($field: $field.map_or_else(|| $crate::text::serial::absent(stringify!($field)), Ok)?,)+
                        })
                    }
                }

                deserializer.deserialize_struct(stringify!($name), &[$(stringify!($field)),+], Visitor)
            }
        }
    };
}
pub(crate) use serde_as_struct;

/// The value of a field that is left out: `None` if it is optional, since some formats have no null.
pub(crate) fn absent<'de, T: serde::Deserialize<'de>, E: serde::de::Error>(field: &'static str) -> Result<T, E> {
    T::deserialize(serde::de::value::UnitDeserializer::<E>::new()).map_err(|_| E::missing_field(field))
}

/// A field's name. Some formats give one only when asked for an identifier.
pub(crate) struct FieldName(pub alloc::string::String);

impl<'de> serde::Deserialize<'de> for FieldName {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl serde::de::Visitor<'_> for Visitor {
            type Value = FieldName;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a field's name")
            }

            fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<FieldName, E> {
                Ok(FieldName(name.into()))
            }
        }

        deserializer.deserialize_identifier(Visitor)
    }
}
