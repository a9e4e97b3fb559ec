//! What the king adds, for every square and all the knights at once.
//!
//! A knight's detour is his route's length minus his distance, and his distance is the greatest phi
//! of the eight cones. So we take the cones in turn, and keep the least detour. Within one cone, a
//! move's waste is 1 minus its progress: 0 for a and b, and up to 2 for their opposites. A route's
//! total waste, rounded down to an even number, is its length minus phi. That does not depend on
//! where the knight started, so one search serves all the knights.

use super::cone::{Cone, SIXTHS};
use super::rows::Rows;
use super::sweep;
use crate::moves::FAR;

/// `extra` for each square: exact, or up to 2 too high if a knight is at an exceptional offset.
pub fn estimate(crowd: &Rows<i32>, walks: &Rows<i16>) -> Rows<i16> {
    let mut extras = walks.clone();
    let (mut alone, mut with_king) = (walks.clone(), walks.clone());
    for cone in Cone::all() {
        let waste = |step| SIXTHS - cone.progress(step);
        alone.merge(crowd, |_, knights| if knights > 0 { 0 } else { FAR });
        sweep::spread(&mut alone, waste);
        // Only the waste may be rounded down to an even number, not the king's steps. So we search
        // the odd and the even walks apart, and add the odd step after the rounding.
        for odd in 0..2 {
            with_king.merge(&alone, |_, waste| waste);
            with_king.merge(walks, |waste, steps| {
                if steps & 1 == odd { waste + SIXTHS * (steps - odd) } else { FAR }
            });
            sweep::spread(&mut with_king, waste);
            extras.merge(&with_king, |extra, cost| extra.min(cost / (2 * SIXTHS) * 2 + odd));
        }
    }
    extras
}
