//! All that `--explain` says, in each language.

use io_util::cli::Language;

pub struct Words {
    pub row: &'static str,
    pub column: &'static str,
    pub legend: &'static str,
    pub black: Pawn,
    pub white: Pawn,
    /// Where a stuck pawn is, and which side moves toward that row.
    pub on_its_last_row: fn(usize, usize, &str) -> String,
    /// Where a stuck pawn is, what blocks it, and what is on its left and right diagonals.
    pub blocked: fn(usize, usize, [&str; 3]) -> String,
    pub empty_diagonal: &'static str,
    pub missing_diagonal: &'static str,
    pub friendly_diagonal: &'static str,
}

pub struct Pawn {
    /// Its mark on the board.
    pub letter: &'static str,
    /// The title of the list of stuck ones.
    pub stuck: &'static str,
    /// What it is called when it stands in another's way.
    pub one: &'static str,
    /// The name of its side, such as Black.
    pub side: &'static str,
}

pub fn in_language(language: Language) -> &'static Words {
    if language == Language::Spanish { &SPANISH } else { &ENGLISH }
}

const ENGLISH: Words = Words {
    row: "row",
    column: "column",
    legend: "B black pawn, moves up (^)   W white pawn, moves down (v)   * stuck   . empty",
    black: Pawn { letter: "B", stuck: "Stuck black pawns", one: "a black pawn", side: "Black" },
    white: Pawn { letter: "W", stuck: "Stuck white pawns", one: "a white pawn", side: "White" },
    on_its_last_row: |row, column, side| {
        format!("row {row}, column {column}: on its last row, since {side} moves toward row {row}")
    },
    blocked: |row, column, [pawn, left, right]| {
        format!("row {row}, column {column}: {pawn} blocks it; left diagonal {left}, right {right}")
    },
    empty_diagonal: "empty",
    missing_diagonal: "off the board",
    friendly_diagonal: "own colour",
};

const SPANISH: Words = Words {
    row: "fila",
    column: "columna",
    legend: "N peón negro, sube (^)   B peón blanco, baja (v)   * atorado   . vacía",
    black: Pawn {
        letter: "N",
        stuck: "Peones negros atorados",
        one: "un peón negro",
        side: "los negros",
    },
    white: Pawn {
        letter: "B",
        stuck: "Peones blancos atorados",
        one: "un peón blanco",
        side: "los blancos",
    },
    on_its_last_row: |row, column, side| {
        format!(
            "fila {row}, columna {column}: está en su última fila, \
             pues {side} van hacia la fila {row}"
        )
    },
    blocked: |row, column, [pawn, left, right]| {
        format!(
            "fila {row}, columna {column}: lo bloquea {pawn}; diagonal izquierda {left}, \
             derecha {right}"
        )
    },
    empty_diagonal: "vacía",
    missing_diagonal: "fuera del tablero",
    friendly_diagonal: "con uno de su color",
};
