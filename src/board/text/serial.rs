//! What the serde forms share. They are written without `derive`, which makes a small program's build about 30% longer.

use core::fmt;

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

/// Implements `Serialize` and `Deserialize` for a struct, field by field. Each field is converted from the type that it
/// is read as. Reading skips unknown fields.
macro_rules! serde_as_struct {
    ($expecting:literal, $name:ident { $($field:ident: $read_as:ty),+ }) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&$crate::board::text::serial::object!($name { $($field: self.$field),+ }), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess};
                use $crate::board::text::serial::{FieldName, absent};

                const FIELDS: &[&str] = &[$(stringify!($field)),+];

                struct Visitor;

                impl<'de> serde::de::Visitor<'de> for Visitor {
                    type Value = $name;

                    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.write_str($expecting)
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                        $(let $field: $read_as =
                            seq.next_element()?.ok_or_else(|| Error::missing_field(stringify!($field)))?;)+
                        Ok($name { $($field: $field.into()),+ })
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                        $(let mut $field = None::<$read_as>;)+
                        while let Some(key) = map.next_key_seed(FieldName(FIELDS))? {
                            match key {
                                $(Some(stringify!($field)) => {
                                    if $field.replace(map.next_value()?).is_some() {
                                        return Err(Error::duplicate_field(stringify!($field)));
                                    }
                                })+
                                _ => _ = map.next_value::<IgnoredAny>()?,
                            }
                        }
                        Ok($name { $($field: $field.map_or_else(|| absent(stringify!($field)), Ok)?.into()),+ })
                    }
                }

                deserializer.deserialize_struct(stringify!($name), FIELDS, Visitor)
            }
        }
    };
}
pub(crate) use serde_as_struct;

/// The value of a field that is left out: `None` if it is optional, since some formats have no null.
pub(crate) fn absent<'de, T: serde::Deserialize<'de>, E: serde::de::Error>(field: &'static str) -> Result<T, E> {
    T::deserialize(serde::de::value::UnitDeserializer::<E>::new()).map_err(|_| E::missing_field(field))
}

/// Reads a key, and gives the one of these names that it stands for.
pub(crate) struct FieldName(pub &'static [&'static str]);

impl<'de> serde::de::DeserializeSeed<'de> for FieldName {
    type Value = Option<&'static str>;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

/// CSV gives a name as bytes, and packed CBOR gives the field's index.
impl serde::de::Visitor<'_> for FieldName {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Self::Value, E> {
        self.visit_bytes(name.as_bytes())
    }

    fn visit_bytes<E>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(self.0.iter().copied().find(|known| known.as_bytes() == name))
    }

    fn visit_u64<E>(self, index: u64) -> Result<Self::Value, E> {
        Ok(usize::try_from(index).ok().and_then(|index| self.0.get(index).copied()))
    }
}
