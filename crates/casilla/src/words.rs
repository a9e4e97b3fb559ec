//! All that `--explain` says, in each language.

use casilla::Square;
use io_util::cli::Language;

pub struct Words {
    /// Why a square has this file and this rank.
    pub reason: fn(Square, &str, &str) -> String,
    pub row: &'static str,
    pub column: &'static str,
    pub legend: &'static str,
}

pub fn in_language(language: Language) -> &'static Words {
    if language == Language::Spanish { &SPANISH } else { &ENGLISH }
}

const ENGLISH: Words = Words {
    reason: |Square { row, column }, file, rank| {
        format!("row {row} is file {file}, and column {column} is rank {rank}")
    },
    row: "row",
    column: "column",
    legend: "\
The camera's picture, with White on the left. The axes give the camera's numbers,
each square shows its algebraic name, and * marks the ones that were reported.",
};

const SPANISH: Words = Words {
    reason: |Square { row, column }, file, rank| {
        format!("la fila {row} es la letra {file}, y la columna {column} es el dígito {rank}")
    },
    row: "fila",
    column: "columna",
    legend: "\
La imagen de la cámara, con las blancas a la izquierda. Los ejes dan los números de la cámara,
cada casilla muestra su nombre algebraico, y * marca las que indicó la cámara.",
};
