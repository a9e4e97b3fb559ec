//! Counts the paths across an N × N grid. It is fast only if the library's `+=` is inlined.

mod modular;

use modular::Modular;

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: usize = line.trim().parse().unwrap();
    let mut row = vec![Modular(1); n];
    for _ in 1..n {
        for j in 0..n - 1 {
            let left = row[j];
            row[j + 1] += left;
        }
    }
    println!("{}", row[n - 1].0);
}
