//! Super Chinese Checkers: Chinese Checkers in which a hop may be long, with as many empty cells behind the man as
//! before it.

use super::chinese_checkers;
use crate::options::{GameName, HopRule, Sheet};

pub(crate) const SHEET: Sheet = Sheet { diamond: Some(&DIAMOND), ..with_long_hops(chinese_checkers::SHEET) };

const DIAMOND: Sheet = with_long_hops(chinese_checkers::DIAMOND);

const fn with_long_hops(sheet: Sheet) -> Sheet {
    Sheet { name: GameName::SuperChineseCheckers, hop: HopRule::Long, presets: &[], ..sheet }
}
