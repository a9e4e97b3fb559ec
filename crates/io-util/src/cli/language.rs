//! The languages of `--explain`.

/// What `--lang` chose. A command that knows only English may ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Language {
    /// The default, whatever the system's locale is.
    #[default]
    English,
    /// `--lang es`.
    Spanish,
}

impl Language {
    pub(super) fn too_wide(self, columns: usize, most: usize) -> String {
        match self {
            Self::English => {
                format!("The board is too wide to draw: {columns} columns, and {most} fit.")
            }
            Self::Spanish => format!(
                "El tablero es demasiado ancho para dibujarlo: tiene {columns} columnas, y caben \
                 {most}."
            ),
        }
    }
}
