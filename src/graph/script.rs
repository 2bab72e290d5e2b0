//! The solutions under the small states of a graph, as lists of edits that a burst plays back.
//!
//! A walk waits for each edge to load, and guesses wrong at many of its turns. A script does neither.

use super::counts::CountedEdges;
use super::path::Path;
use crate::counted::pen::{BurstPen, Pen};
use alloc::{vec, vec::Vec};
use core::ops::{ControlFlow, Range};
use hashbrown::HashMap;

/// The solutions that a script may have.
const SOLUTIONS: Range<u64> = 4..1025;

/// A megabyte or two for all the scripts of a graph.
const MOST_EDITS: usize = 1 << 17;

/// Sets two places, counted from the state's, and then shows the solution if `len` is not zero.
#[derive(Clone, Copy)]
struct Edit {
    places: [u8; 2],
    len: u8,
    digits: [u32; 2],
}

#[derive(Clone)]
pub(super) struct Script {
    edits: Range<usize>,
    solutions: usize,
    longest: usize,
}

#[derive(Default)]
pub(super) struct Scripts {
    /// By the first edge of the state.
    scripts: HashMap<u32, Script>,
    edits: Vec<Edit>,
}

/// Notes the places that steps really change.
struct Recorder {
    digits: Vec<usize>,
    changed: Vec<usize>,
}

impl Pen for Recorder {
    fn set(&mut self, place: usize, digit: usize) {
        if self.digits.get_mut(place).is_some_and(|old| core::mem::replace(old, digit) != digit) {
            self.changed.push(place);
        }
    }
}

/// Whether a state has few enough solutions for a script.
#[inline]
pub(super) fn is_small(graph: &CountedEdges, onward: Range<usize>) -> bool {
    onward.is_empty() || graph.running(onward.end - 1) < SOLUTIONS.end.into()
}

impl Scripts {
    /// For as many as fit of the small states that a large one leads to.
    pub fn new(graph: &CountedEdges) -> Self {
        let (mut scripts, mut path, mut is_in_large) = (Self::default(), Path::default(), false);
        let (mut recorder, mut work) = (Recorder { digits: vec![0; 255], changed: Vec::new() }, 0);
        for (index, edge) in graph.edges.iter().enumerate().take(MOST_EDITS).rev() {
            if index + 1 == graph.edges.len() || graph.is_first(index + 1) {
                is_in_large = !is_small(graph, index..index + 1);
            }
            let solutions =
                graph.size(*edge).to().filter(|solutions| SOLUTIONS.contains(solutions));
            if !is_in_large || solutions.is_none() || scripts.scripts.contains_key(&edge.start) {
                continue;
            }
            let start = scripts.edits.len();
            let mut script = Script { edits: start..start, solutions: 0, longest: 0 };
            recorder.digits.fill(usize::MAX);
            path.clear();
            while work < 8 * MOST_EDITS && path.step_on(graph, *edge, &mut recorder) {
                work += path.legs.len() - path.turn;
                (script.solutions, script.longest) =
                    (script.solutions + 1, script.longest.max(path.digits.len()));
                scripts.record(&mut recorder, path.digits.len());
            }
            if work >= 8 * MOST_EDITS || scripts.edits.len() > MOST_EDITS {
                break;
            } else if script.longest <= recorder.digits.len()
                && scripts.shows_all(start, script.solutions)
            {
                scripts
                    .scripts
                    .insert(edge.start, Script { edits: start..scripts.edits.len(), ..script });
            }
        }
        scripts
    }

    fn record(&mut self, recorder: &mut Recorder, len: usize) {
        if recorder.changed.is_empty() && len > 0 {
            recorder.changed.push(0);
        }
        let pairs = recorder.changed.len().div_ceil(2);
        for (index, pair) in recorder.changed.chunks(2).enumerate() {
            let places = [pair[0], pair[pair.len() - 1]];
            self.edits.push(Edit {
                places: places.map(|place| place as u8),
                len: if index + 1 == pairs { len as u8 } else { 0 },
                digits: places.map(|place| recorder.digits[place] as u32),
            });
        }
        recorder.changed.clear();
    }

    /// False if a solution adds nothing to the state's, which an edit cannot say.
    fn shows_all(&self, start: usize, solutions: usize) -> bool {
        self.edits[start..].iter().filter(|edit| edit.len > 0).count() == solutions
    }

    /// The script of the state whose edges start here, if it has one that `pen` admits after `len` digits.
    #[inline]
    pub fn get(&self, start: u32, len: usize, pen: &impl BurstPen) -> Option<&Script> {
        self.scripts
            .get(&start)
            .filter(|script| pen.admits(script.solutions + 1, len + script.longest))
    }

    /// Shows the solutions that go on from a state, after `len` digits.
    #[inline(always)]
    pub fn play(&self, script: &Script, len: usize, pen: &mut impl BurstPen) -> ControlFlow<()> {
        for edit in &self.edits[script.edits.clone()] {
            pen.set(len + usize::from(edit.places[0]), edit.digits[0] as usize);
            pen.set(len + usize::from(edit.places[1]), edit.digits[1] as usize);
            if edit.len > 0 {
                pen.show(len + usize::from(edit.len))?;
            }
        }
        ControlFlow::Continue(())
    }
}
