//! Squares, boards, and a value for each square.

use std::ops::{Index, IndexMut};

/// A square, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub x: i16,
    pub y: i16,
}

impl Square {
    /// How many steps a king takes from here to `other`.
    pub fn walk(self, other: Square) -> i16 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square at an offset from this one. It may be off the board.
    pub fn plus(self, (dx, dy): (i16, i16)) -> Square {
        let (x, y) = (self.x + dx, self.y + dy);
        Square { x, y }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub width: i16,
    pub height: i16,
}

impl Board {
    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (1..=self.height).flat_map(move |y| (1..=self.width).map(move |x| Square { x, y }))
    }
}

/// A value for each square of a board, and for a border two squares wide. A knight's move from
/// the board lands inside the grid, so no move needs a test for the edge.
#[derive(Clone)]
pub struct Grid<T> {
    pub(crate) board: Board,
    /// Row by row, with the border. Grids of one board line up cell for cell.
    pub(crate) cells: Vec<T>,
}

const BORDER: i16 = 2;

impl<T: Copy> Grid<T> {
    pub(crate) fn new(board: Board, value: T) -> Self {
        let size = |side: i16| (side + 2 * BORDER) as usize;
        let cells = vec![value; size(board.width) * size(board.height)];
        Grid { board, cells }
    }

    /// A grid that holds `value(square)` on the board, and `border` around it.
    pub(crate) fn from_fn(board: Board, border: T, value: impl Fn(Square) -> T) -> Self {
        let mut grid = Grid::new(board, border);
        for y in 1..=board.height {
            for (cell, x) in grid.row_mut(y).iter_mut().zip(1..) {
                *cell = value(Square { x, y });
            }
        }
        grid
    }

    pub(crate) fn row_mut(&mut self, y: i16) -> &mut [T] {
        let start = self.place(Square { x: 1, y });
        &mut self.cells[start..start + self.board.width as usize]
    }

    /// Replaces each cell by `merge` of it and the same cell of `other`.
    pub(crate) fn merge<U: Copy>(&mut self, other: &Grid<U>, merge: impl Fn(T, U) -> T) {
        for (cell, &other) in self.cells.iter_mut().zip(&other.cells) {
            *cell = merge(*cell, other);
        }
    }
}

impl<T> Grid<T> {
    /// Where `square` is in `cells`.
    pub(crate) fn place(&self, square: Square) -> usize {
        let from_edge = |coordinate: i16| (coordinate - 1 + BORDER) as usize;
        from_edge(square.y) * (self.board.width + 2 * BORDER) as usize + from_edge(square.x)
    }
}

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.cells[self.place(square)]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        let place = self.place(square);
        &mut self.cells[place]
    }
}
