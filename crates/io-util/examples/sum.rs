//! The example of "Adding a problem" in fixtures/README.md. bench.py times it.

use std::io::{self, Write};

use io_util::Reader;

fn main() {
    io_util::run("suma", |output| {
        let mut input = Reader::new("stdin", io::stdin());
        let count: usize = input.integer("N")?;
        // Two 64-bit numbers can already add up to more than 64 bits.
        let mut sum: i128 = 0;
        for place in 1..=count {
            let number: i64 = input.integer(format_args!("number {}", place))?;
            sum += i128::from(number);
        }
        writeln!(output, "{}", sum)
    });
}
