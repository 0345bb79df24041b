//! Each game in a few sentences, for a player.

use super::words::GameName;

/// The rules of a race, from what is its own.
macro_rules! race {
    ($goal:literal, $directions:literal, $more:literal) => {
        concat!(
            "Be the first to bring all your men to ",
            $goal,
            ". On your turn, move one man. It may step to an empty cell next to it, ",
            $directions,
            ". Or it may hop over a man next to it, yours or not, to the empty cell straight behind, and then hop \
             again as often as you like. No man is ever captured.",
            $more
        )
    };
}

impl GameName {
    /// A few sentences in English on how the game is played under its usual rules. To translate them, use the game's
    /// name as the key.
    #[inline]
    pub fn how_to_play(self) -> &'static str {
        match self {
            Self::ChineseCheckers => race!("the opposite corner", "along any line", ""),
            Self::SuperChineseCheckers => race!(
                "the opposite corner",
                "along any line",
                " A hop may also be long: over one distant man, to the cell just as far behind it, if the other cells \
                 on the way are empty."
            ),
            Self::Halma => race!("the opposite corner", "straight or diagonally", ""),
            Self::Ugolki => race!(
                "the opposite corner",
                "straight or diagonally",
                " If a player cannot move, the game ends, and more men in the goal wins."
            ),
            Self::Pyramid => race!(
                "the cells where your opponent starts",
                "straight or diagonally",
                " If a player cannot move, the game ends, and more men in the goal wins."
            ),
            Self::Salta => {
                "Be the first to bring each of your men to the far cell that shows its own symbol and number. On your \
                 turn, step one man diagonally to an empty cell, forward or backward. If a man can jump forward over \
                 an enemy next to it, to the empty cell behind, you must jump instead, and only once. No man is ever \
                 captured. You may not take a step that leaves your opponent without a move."
            }
            Self::Conspirators => {
                "Be the first to bring all your men into the shelters at the edge, which all players share. First take \
                 turns to drop your men on empty cells in the middle area. Then move one man a turn. It may step to an \
                 empty cell next to it, straight or diagonally. Or it may hop over a man next to it, to the empty cell \
                 straight behind, and then hop again as often as you like. A man that ends a move in a shelter stays \
                 there."
            }
        }
    }
}
