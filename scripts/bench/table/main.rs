//! Fills N rows of Pascal's triangle. It is fast only if the library's `+=` is inlined.

mod modular;

use modular::Modular;

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: usize = line.trim().parse().unwrap();
    let mut row = vec![Modular(0); n + 1];
    row[0] = Modular(1);
    for length in 1..=n {
        for j in (0..length).rev() {
            let left = row[j];
            row[j + 1] += left;
        }
    }
    println!("{}", row[n / 2].0);
}
