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

    /// Every y, rising if `direction` is positive and falling if not.
    pub(crate) fn rows(self, direction: i16) -> impl Iterator<Item = i16> {
        (0..self.height).map(move |row| if direction > 0 { 1 + row } else { self.height - row })
    }
}

/// A value for each square of a board, and for a border two squares wide. A knight's move from
/// the board lands inside the grid, so no move needs a test for the edge. Index it by a `Square`:
/// one that is farther out than the border is a bug in the caller, and may panic.
#[derive(Clone)]
pub struct Grid<T> {
    pub(crate) board: Board,
    /// Row by row, with the border. Grids of one board line up cell for cell.
    cells: Vec<T>,
}

const BORDER: i16 = 2;

impl<T: Copy + Ord> Grid<T> {
    pub(crate) fn new(board: Board, value: T) -> Self {
        let span = |side: i16| (side + 2 * BORDER) as usize;
        // Not `vec!`, whose zeros cost a page fault when they are read and another when written.
        let mut cells = Vec::new();
        cells.resize(span(board.width) * span(board.height), value);
        Grid { board, cells }
    }

    /// Replaces each cell by `merge` of it and the same cell of `other`.
    pub(crate) fn merge<U: Copy>(&mut self, other: &Grid<U>, merge: impl Fn(T, U) -> T) {
        for (cell, &other) in self.cells.iter_mut().zip(&other.cells) {
            *cell = merge(*cell, other);
        }
    }

    /// The `count` squares with the least values, the least first. Ties go row by row.
    pub(crate) fn least(&self, count: usize) -> Vec<Square> {
        let mut found: Vec<Square> = Vec::new();
        for y in 1..=self.board.height {
            let least_in_row = self.row(y).iter().copied().reduce(T::min);
            if found.len() < count || least_in_row < Some(self[found[count - 1]]) {
                for (&value, x) in self.row(y).iter().zip(1..) {
                    if found.len() < count || value < self[found[count - 1]] {
                        found.insert(
                            found.partition_point(|&it| self[it] <= value),
                            Square { x, y },
                        );
                        found.truncate(count);
                    }
                }
            }
        }
        found
    }

    /// The cells from `square` on: the rest of its row, and more.
    pub(crate) fn onward(&self, square: Square) -> &[T] {
        &self.cells[self.place(square)..]
    }

    pub(crate) fn row(&self, y: i16) -> &[T] {
        &self.onward(Square { x: 1, y })[..self.board.width as usize]
    }

    pub(crate) fn row_mut(&mut self, y: i16) -> &mut [T] {
        self.row_and_behind(y, []).0
    }

    /// Row `y`, and for each knight's move the cells from which it leads to that row's cells.
    pub(crate) fn row_and_behind<const N: usize>(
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

impl<T> Grid<T> {
    /// Where `square` is in `cells`.
    fn place(&self, square: Square) -> usize {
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
