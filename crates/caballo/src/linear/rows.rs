//! A grid that we process a row at a time, so that the compiler can use SIMD instructions.

use std::ops::{Index, IndexMut};

use crate::board::{Board, Offset, Square};

/// A value for each square of a board, and for a border two squares wide. A knight's move from
/// the board lands inside the border, so no move needs a test for the edge.
#[derive(Clone)]
pub struct Rows<T> {
    pub board: Board,
    /// Row by row, with the border. A square has the same index in all grids of one board.
    cells: Vec<T>,
}

const BORDER: i16 = 2;

/// Every y, rising if `direction` is positive and falling if not.
pub fn in_order(board: Board, direction: i16) -> impl Iterator<Item = i16> {
    (0..board.height).map(move |row| if direction > 0 { 1 + row } else { board.height - row })
}

impl<T: Copy + Ord> Rows<T> {
    pub fn new(board: Board, value: T) -> Self {
        let span = |side: i16| (side + 2 * BORDER) as usize;
        // With `vec!`, zeros would cost a page fault when they are read, and another when written.
        let mut cells = Vec::new();
        cells.resize(span(board.width) * span(board.height), value);
        Rows { board, cells }
    }

    /// Replaces each cell by `merge` of it and the same cell of `other`.
    pub fn merge<U: Copy>(&mut self, other: &Rows<U>, merge: impl Fn(T, U) -> T) {
        for (cell, &other) in self.cells.iter_mut().zip(&other.cells) {
            *cell = merge(*cell, other);
        }
    }

    /// A square that has the least value.
    pub fn least(&self) -> Square {
        // To find a row's least value is much faster than to keep track of its place too.
        let least_in_row = |y: i16| self.row(y).iter().copied().reduce(T::min);
        let y = (1..=self.board.height).min_by_key(|&y| least_in_row(y)).unwrap_or(1);
        let x = (1..=self.board.width).min_by_key(|&x| self[Square { x, y }]).unwrap_or(1);
        Square { x, y }
    }

    /// The cells from `square` on: the rest of its row, and more.
    pub fn onward(&self, square: Square) -> &[T] {
        &self.cells[self.place(square)..]
    }

    pub fn row(&self, y: i16) -> &[T] {
        &self.onward(Square { x: 1, y })[..self.board.width as usize]
    }

    pub fn row_mut(&mut self, y: i16) -> &mut [T] {
        self.row_and_behind(y, []).0
    }

    /// Row `y`, and for each of `moves` the cells from which that move lands on the row.
    pub fn row_and_behind<const N: usize>(
        &mut self,
        y: i16,
        moves: [Offset; N],
    ) -> (&mut [T], [&[T]; N]) {
        let first = Square { x: 1, y };
        let (start, width) = (self.place(first), self.board.width as usize);
        let sources = moves.map(|step| self.place(first.minus(step)));
        let (before, rest) = self.cells.split_at_mut(start);
        let (row, after) = rest.split_at_mut(width);
        let (before, after) = (&*before, &*after);
        let behind = sources.map(|source| match source.checked_sub(start + width) {
            Some(beyond) => &after[beyond..][..width],
            None => &before[source..][..width],
        });
        (row, behind)
    }
}

impl<T> Rows<T> {
    /// Where `square` is in `cells`.
    fn place(&self, square: Square) -> usize {
        let from_edge = |coordinate: i16| (coordinate - 1 + BORDER) as usize;
        from_edge(square.y) * (self.board.width + 2 * BORDER) as usize + from_edge(square.x)
    }
}

impl<T> Index<Square> for Rows<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.cells[self.place(square)]
    }
}

impl<T> IndexMut<Square> for Rows<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        let place = self.place(square);
        &mut self.cells[place]
    }
}
