//! The serde forms that are not text.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, CellSet, Point};
use crate::board::text::serial::serde_as_struct;

serde_as_struct!("a point, with `x` and `y`", Point { x: f32, y: f32 });

impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// A cell that is named twice is an error.
impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(CellList)
    }
}

struct CellList;

impl<'de> Visitor<'de> for CellList {
    type Value = CellSet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<CellSet, A::Error> {
        let mut cells = CellSet::new();
        while let Some(cell) = list.next_element::<Cell>()? {
            if !cells.insert(cell) {
                return Err(Error::custom(format_args!("{cell} is named twice")));
            }
        }
        Ok(cells)
    }
}
