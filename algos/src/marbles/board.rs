//! A board of walls, holes and marbles, and the four ways to tilt it.

/// What a square of the board holds.
///
/// The low bit says that a marble can stand there, which `bitboard` tests a vector at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Cell {
    /// `#`: stops a marble.
    Wall = 0,
    /// `.`
    Free = 1,
    /// `O`: removes every marble that reaches it.
    Hole = 2,
    /// `x`
    Marble = 3,
}

/// The way that marbles roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Direction {
    /// Towards the first row.
    North,
    /// Towards the last row.
    South,
    /// Towards the first column.
    West,
    /// Towards the last column.
    East,
}

impl Direction {
    /// All four, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::West, Self::East];

    /// The direction in words.
    pub fn name(self) -> &'static str {
        ["north", "south", "west", "east"][self as usize]
    }

    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// Whether marbles roll towards row or column 0.
    pub(super) fn is_backward(self) -> bool {
        matches!(self, Self::North | Self::West)
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The same direction once rows and columns are swapped.
    pub(super) fn transposed(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

/// A rectangle of cells. Its edge stops a marble as a wall does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// Row by row.
    pub(super) cells: Vec<Cell>,
}

impl Board {
    /// The most rows, and the most columns.
    pub const MOST_SIDE: usize = 4096;

    /// The board with `cell(row, column)` in each place.
    ///
    /// # Panics
    /// If a side is 0 or above [`MOST_SIDE`](Self::MOST_SIDE).
    pub fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Self {
        assert!(
            [rows, columns].iter().all(|side| (1..=Self::MOST_SIDE).contains(side)),
            "{rows} x {columns}"
        );
        let mut cells = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| cell(row, column)));
        }
        Self { rows, columns, cells }
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns it has.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cell at `row` and `column`, both from 0.
    pub fn at(&self, row: usize, column: usize) -> Cell {
        self.cells[row * self.columns..][..self.columns][column]
    }

    /// How many marbles it holds.
    pub fn marbles(&self) -> usize {
        // Summing in bytes lets the compiler count a whole vector at a time.
        let count = |cells: &[Cell]| cells.iter().map(|&cell| u8::from(cell == Cell::Marble)).sum::<u8>();
        self.cells.chunks(128).map(|cells| usize::from(count(cells))).sum()
    }

    /// Where the marbles are in `cells`, rising.
    pub(super) fn marble_places(&self) -> impl Iterator<Item = usize> {
        const BLOCK: usize = 32;
        let blocks = self.cells.chunks(BLOCK).enumerate();
        blocks
            .filter(|(_, cells)| cells.iter().fold(false, |any, &cell| any | (cell == Cell::Marble)))
            .flat_map(|(block, cells)| {
                (block * BLOCK..).zip(cells).filter(|(_, cell)| **cell == Cell::Marble).map(|(at, _)| at)
            })
    }

    /// The same walls and holes, with marbles at `places` only.
    pub(super) fn with_marbles(&self, places: impl IntoIterator<Item = usize>) -> Self {
        let mut cells: Vec<Cell> =
            self.cells.iter().map(|&cell| if cell == Cell::Marble { Cell::Free } else { cell }).collect();
        places.into_iter().for_each(|place| cells[place] = Cell::Marble);
        Self { cells, ..*self }
    }

    /// Whether the row and column lie on the outer ring.
    pub(super) fn is_rim(&self, row: usize, column: usize) -> bool {
        row == 0 || column == 0 || row + 1 == self.rows || column + 1 == self.columns
    }

    /// This board inside a wall.
    pub(super) fn walled(&self) -> Self {
        Self::from_fn(self.rows + 2, self.columns + 2, |row, column| {
            let inside = (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column);
            if inside { self.at(row - 1, column - 1) } else { Cell::Wall }
        })
    }

    pub(super) fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |row, column| self.at(column, row))
    }
}
