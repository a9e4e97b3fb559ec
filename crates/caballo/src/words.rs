//! All that `--explain` says, in each language.

use io_util::cli::Language;

pub struct Words {
    pub language: Language,
    pub meet_on: fn(&str) -> String,
    pub king: &'static str,
    pub knight: &'static str,
    /// Where the king mounts, and which knight.
    pub mounts: fn(&str, usize) -> String,
    pub never_mounts: &'static str,
    /// The king's moves, the knights', and the total.
    pub moves: fn(usize, &str, usize) -> String,
    pub row: &'static str,
    pub column: &'static str,
    pub king_mark: char,
    pub knight_mark: char,
    pub legend_of_plan: &'static str,
    pub legend_of_totals: &'static str,
    /// The board's rows, and how many the table of totals may have.
    pub too_tall: fn(i16, i16) -> String,
}

pub fn in_language(language: Language) -> &'static Words {
    if language == Language::Spanish { &SPANISH } else { &ENGLISH }
}

const ENGLISH: Words = Words {
    language: Language::English,
    meet_on: |square| format!("Meet on {square}."),
    king: "King",
    knight: "Knight",
    mounts: |square, knight| format!("At {square}, knight {knight} takes the king along."),
    never_mounts: "No knight takes the king.",
    moves: |king, knights, total| format!("Moves: king {king} + knights {knights} = {total}."),
    row: "row",
    column: "column",
    king_mark: 'K',
    knight_mark: 'N',
    legend_of_plan: "K king   N knight   * meeting   + the king walks here   ~ he rides here",
    legend_of_totals: "The fewest moves to meet on each square.   * best   - out of a knight's reach",
    too_tall: |rows, most| {
        format!("The board is too tall for the table of totals: {rows} rows, and {most} fit.")
    },
};

const SPANISH: Words = Words {
    language: Language::Spanish,
    meet_on: |square| format!("Se reúnen en {square}."),
    king: "Rey",
    knight: "Caballo",
    mounts: |square, knight| format!("En {square}, el rey monta el caballo {knight}."),
    never_mounts: "El rey no monta ningún caballo.",
    moves: |king, knights, total| {
        format!("Movimientos: rey {king} + caballos {knights} = {total}.")
    },
    row: "fila",
    column: "columna",
    king_mark: 'R',
    knight_mark: 'C',
    legend_of_plan: "R rey   C caballo   * reunión   + el rey pasa a pie   ~ pasa montado",
    legend_of_totals: "\
El menor número de movimientos para reunirse en cada casilla.
* la mejor   - fuera del alcance de un caballo",
    too_tall: |rows, most| {
        format!(
            "El tablero es demasiado alto para los totales: tiene {rows} filas, y caben {most}."
        )
    },
};
