//! A contestant's library: integers modulo a prime.

use std::ops::AddAssign;

const PRIME: u32 = 998_244_353;

#[derive(Clone, Copy)]
pub struct Modular(pub u32);

impl AddAssign for Modular {
    fn add_assign(&mut self, other: Modular) {
        self.0 += other.0;
        if self.0 >= PRIME {
            self.0 -= PRIME;
        }
    }
}
