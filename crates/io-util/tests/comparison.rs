//! The rule by which `cargo test` compares an answer, on the table that the scripts' tests use too.

#[path = "shared/comparison.rs"]
mod comparison;

fn bytes_of(cell: &str) -> Vec<u8> {
    let mut pieces = cell.split('%');
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at(2);
        bytes.push(u8::from_str_radix(digits, 16).unwrap());
        bytes.extend(rest.as_bytes());
    }
    bytes
}

#[test]
fn each_example_gets_its_verdict() {
    for row in include_str!("comparison.txt").lines().skip(1) {
        let cells: Vec<_> = row.split('|').collect();
        let is_accepted = comparison::is_accepted(&bytes_of(cells[0]), &bytes_of(cells[1]));
        assert_eq!(if is_accepted { "AC" } else { "WA" }, cells[2], "{row}");
    }
}
