//! Takes from a failure the men and the options that do not matter.

use alloc::string::String;
use alloc::vec::Vec;

use proptest::strategy::ValueTree;

use crate::game::Setup;
use crate::strategy::Subject;
use crate::strategy::thinning::Search;

/// The most sets of rules that are tried in place of those of a failure.
const MOST_RULES: usize = 200;

/// Offers `fails` the rules, and then ever plainer ones, as proptest would.
pub(super) fn rules<G>(tree: &mut impl ValueTree<Value: Into<Subject<G>>>, mut fails: impl FnMut(Subject<G>) -> bool) {
    if !fails(tree.current().into()) {
        return;
    }
    let mut failed = true;
    for _ in 0..MOST_RULES {
        if !(if failed { tree.simplify() } else { tree.complicate() }) {
            break;
        }
        failed = fails(tree.current().into());
    }
}

/// The plainest setup that has a fault as this one does, and that fault's message.
pub(super) fn men(
    mut setup: Setup,
    mut message: String,
    mut fault: impl FnMut(&Setup) -> Option<String>,
) -> (Setup, String) {
    let mut search = Search::new(&setup);
    while let Some(plainer) = search.propose() {
        if let Some(still) = fault(&plainer) {
            search.accept(&plainer);
            (setup, message) = (plainer, still);
        }
    }
    (setup, message)
}

/// Whether two messages tell of the same property: they begin with the same words, cells and numbers aside. A game may
/// have several faults, and shrinking must not slip from one to another.
pub(super) fn is_same_fault(a: &str, b: &str) -> bool {
    fn opening(message: &str) -> Vec<&str> {
        message.split(' ').filter(|word| !word.contains(|letter: char| letter.is_ascii_digit())).take(4).collect()
    }
    opening(a) == opening(b)
}
