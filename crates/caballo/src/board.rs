//! Squares, boards, and a value for each square.

use std::ops::{Index, IndexMut};

/// A change of x and of y.
pub type Offset = (i16, i16);

/// A square, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column, from the left.
    pub x: i16,
    /// The row, from the bottom.
    pub y: i16,
}

impl Square {
    /// How many steps a king takes from here to `other`.
    pub fn walk(self, other: Square) -> i16 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square at an offset from this one. It may be off the board.
    pub fn plus(self, (dx, dy): Offset) -> Square {
        let (x, y) = (self.x + dx, self.y + dy);
        Square { x, y }
    }

    pub(crate) fn minus(self, (dx, dy): Offset) -> Square {
        self.plus((-dx, -dy))
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// The number of columns.
    pub width: i16,
    /// The number of rows.
    pub height: i16,
}

impl Board {
    pub(crate) fn holds(self, Square { x, y }: Square) -> bool {
        (1..=self.width).contains(&x) && (1..=self.height).contains(&y)
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (1..=self.height).flat_map(move |y| (1..=self.width).map(move |x| Square { x, y }))
    }
}

/// A value for each square of a board. Index it by a `Square`.
#[derive(Clone)]
pub struct Grid<T> {
    pub(crate) board: Board,
    /// Row by row. One last cell stands for all the squares that are off the board.
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn new(board: Board, value: T) -> Self {
        let squares = board.width as usize * board.height as usize;
        Grid { board, cells: vec![value; squares + 1] }
    }

    /// Replaces the value of each square on the board by `merge` of it and the one in `other`.
    pub(crate) fn merge<U: Copy>(&mut self, other: &Grid<U>, merge: impl Fn(T, U) -> T) {
        let squares = self.cells.len() - 1;
        for (cell, &other) in self.cells[..squares].iter_mut().zip(&other.cells) {
            *cell = merge(*cell, other);
        }
    }
}

impl<T> Grid<T> {
    /// Where `square` is in `cells`.
    fn place(&self, square: Square) -> usize {
        if self.board.holds(square) {
            (square.y - 1) as usize * self.board.width as usize + (square.x - 1) as usize
        } else {
            self.cells.len() - 1
        }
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
