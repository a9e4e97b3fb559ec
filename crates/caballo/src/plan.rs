//! The moves that give an answer: who goes where, and who carries the king.

use std::iter;

use caballo::moves::{self, KNIGHT_MOVES};
use caballo::{Grid, Problem, Square};

pub struct Plan<'a> {
    problem: &'a Problem,
    /// A knight's moves from each square to the meeting.
    to_meeting: Grid<i16>,
    /// The squares that the king walks, from his own.
    pub walk: Vec<Square>,
    pub ride: Option<Ride>,
}

pub struct Ride {
    /// The index of the knight who carries the king.
    pub carrier: usize,
    /// His route to the square where the king mounts, without that square.
    approach: Vec<Square>,
    /// The squares that they travel together, from the square where the king mounts.
    pub together: Vec<Square>,
}

impl<'a> Plan<'a> {
    /// A best plan to meet on `meeting`, which every knight must be able to reach.
    pub fn new(problem: &'a Problem, meeting: Square) -> Self {
        let Problem { board, king, knights, .. } = problem;
        let walks = moves::walks(*board, *king);
        let to_meeting = moves::alone(*board, meeting);
        let with_king = moves::with_king(&to_meeting, &walks);
        let extra = |&knight: &usize| with_king[knights[knight]] - to_meeting[knights[knight]];
        let carrier = (0..knights.len()).min_by_key(extra);

        let ride = carrier.filter(|knight| extra(knight) < walks[meeting]).map(|carrier| {
            let to_start = moves::alone(*board, knights[carrier]);
            let cost = |pickup: Square| {
                i32::from(to_start[pickup]) + i32::from(walks[pickup] + to_meeting[pickup])
            };
            let pickup = board
                .squares()
                .min_by_key(|&square| (cost(square), walks[square]))
                .unwrap_or(*king);
            let mut approach: Vec<_> = descend(&to_start, pickup).skip(1).collect();
            approach.reverse();
            Ride { carrier, approach, together: descend(&to_meeting, pickup).collect() }
        });
        let walk = walk(*king, ride.as_ref().map_or(meeting, |ride| ride.together[0]));
        Self { problem, to_meeting, walk, ride }
    }

    /// Every square of a knight's route, from his own to the meeting.
    pub fn route(&self, knight: usize) -> Vec<Square> {
        match &self.ride {
            Some(ride) if ride.carrier == knight => [&ride.approach[..], &ride.together].concat(),
            _ => descend(&self.to_meeting, self.problem.knights[knight]).collect(),
        }
    }
}

/// A shortest knight's route from `start` to the square where `distances` is 0.
fn descend(distances: &Grid<i16>, start: Square) -> impl Iterator<Item = Square> {
    iter::successors(Some(start), move |&square| {
        let mut onward = KNIGHT_MOVES.into_iter().map(|step| square.plus(step));
        onward.find(|&next| distances[next] < distances[square])
    })
}

fn walk(from: Square, to: Square) -> Vec<Square> {
    let step = |at: &Square| at.plus(((to.x - at.x).signum(), (to.y - at.y).signum()));
    iter::successors(Some(from), |at| (*at != to).then(|| step(at))).collect()
}
