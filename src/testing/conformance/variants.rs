//! What holds between this crate's own games: back ends, short and long hops, and the reference.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::move_sets::Questions;
use super::probe::{Depth, Probe, Verdict, ensure, same};
use super::{agreement, kept, laws, move_sets, symmetry, views};
use crate::Symmetry;
use crate::board::text::Joined;
use crate::game::{Game, Move};
use crate::movegen::Backend;
use crate::options::GameName;
use crate::reference::Reference;
use crate::rules::Position;
use crate::rules::Variant;
use crate::strategy::Subject;
use crate::strategy::subject::occupied;

/// One set of rules, in all the forms that must agree.
pub(super) struct Relatives {
    subject: Subject<Variant>,
    model: Reference,
    backends: Vec<Variant>,
    symmetries: Vec<Symmetry>,
    /// Under either Chinese Checkers, the same rules with short hops and with long ones.
    short_and_long: Option<[Variant; 2]>,
}

impl Relatives {
    pub fn of(subject: Subject<Variant>) -> Self {
        let game = subject.game();
        let both = [GameName::ChineseCheckers, GameName::SuperChineseCheckers];
        let renamed = |name: GameName| {
            let text = subject.name().replacen(&game.options().name().to_string(), &name.to_string(), 1);
            text.parse().expect("both Chinese Checkers take the same options")
        };
        Self {
            model: Reference::new(game.options()),
            backends: Backend::ALL.iter().filter_map(|&backend| game.with_backend(backend).ok()).collect(),
            symmetries: game.symmetries(),
            short_and_long: both.contains(&game.options().name()).then(|| both.map(renamed)),
            subject,
        }
    }

    pub fn check(&self, position: &Position, probe: &mut Probe) -> Verdict {
        laws::check(&self.subject, position, probe)?;
        agreement::check(&self.subject, &self.model, position, probe)?;
        self.backends_agree(position, probe)?;
        if probe.is_thorough() {
            self.short_hops_are_long_hops(position)?;
            views::check(self.subject.game(), &self.model, position)?;
            let (game, mut quick) = (
                self.subject.game(),
                Probe { depth: Depth::Quick, rng: probe.rng.fork(), offers: probe.offers.clone() },
            );
            kept::check(game, &self.model, position, &quick.choose(&game.moves(position)), &self.symmetries)?;
            for &symmetry in &self.symmetries {
                symmetry::keeps_holes_and_sides(&self.model, symmetry)?;
                symmetry::check_variant(game, position, symmetry, &quick.choose(&game.moves(position)))?;
            }
            let read = self.subject.name().parse::<Variant>().map_err(|error| format!("the rules' text: {error}"))?;
            same("the rules, read back from their text", read.options(), self.subject.game().options())?;
        }
        Ok(())
    }

    /// The subject agrees with the reference, so a back end that agrees with the subject does too.
    fn backends_agree(&self, position: &Position, probe: &mut Probe) -> Verdict {
        let game = self.subject.game();
        let (moves, outcome) = (game.moves(position), game.outcome(position));
        let followed = probe.choose(&moves);
        let questions = probe.is_thorough().then(|| self.questions(position, &moves, probe)).transpose()?;
        for other in &self.backends {
            let agrees = || {
                same("the moves, in their order", &other.moves(position), &moves)?;
                same("the count of moves", other.count_moves(position), moves.len())?;
                same("the outcome", other.outcome(position), outcome)?;
                for &mv in &followed {
                    ensure!(other.play(position, mv) == Ok(game.play_unchecked(position, mv)), "{mv} plays otherwise");
                }
                match &questions {
                    Some(questions) => questions.ask(other.move_set(position)),
                    None => move_sets::lists(&other.move_set(position), &moves),
                }
            };
            agrees().map_err(|fault| format!("on the back end {}, {fault}", other.backend()))?;
        }
        Ok(())
    }

    fn questions(&self, position: &Position, moves: &[Move], probe: &mut Probe) -> Result<Questions, String> {
        let setup = self.subject.game().setup(position);
        let gains = self.model.gains(&self.model.position(&setup).map_err(|error| error.to_string())?, moves);
        Ok(Questions::new(moves, gains, occupied(&setup), &mut probe.rng))
    }

    fn short_hops_are_long_hops(&self, position: &Position) -> Verdict {
        let Some([short, long]) = &self.short_and_long else { return Ok(()) };
        let setup = self.subject.game().setup(position);
        // With other hops a game may be stuck or not, and so differ on whether a finished army can be to move.
        let (Ok(with_short), Ok(with_long)) = (short.position(&setup), long.position(&setup)) else { return Ok(()) };
        let long_moves = long.moves(&with_long);
        match short.moves(&with_short).iter().find(|&&mv| mv != Move::PASS && !long_moves.contains(&mv)) {
            Some(mv) => Err(format!("{mv} is a move with short hops, but not with long ones")),
            None => Ok(()),
        }
    }
}

pub(super) fn backend_notes() -> [String; 2] {
    let list = |available: bool| {
        let backends = Backend::ALL.iter().filter(|backend| backend.is_available() == available);
        let names = Vec::from_iter(backends.map(ToString::to_string));
        if names.is_empty() { "none".into() } else { Joined(&names, ", ").to_string() }
    };
    [format!("back ends checked: {}", list(true)), format!("back ends that this CPU lacks: {}", list(false))]
}
