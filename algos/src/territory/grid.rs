//! Points, and rectangles with a value at each.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A column and a row, from 0 at the top left. It may lie off the board, as a bot's move may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The point in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The four points that it touches: north, east, south and west.
    pub fn neighbours(self) -> [Self; 4] {
        [(0, -1), (1, 0), (0, 1), (-1, 0)]
            .map(|(dx, dy)| Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy)))
    }

    /// The steps from here to `other` if nothing is in the way.
    #[inline]
    pub fn distance(self, other: Self) -> usize {
        self.x.abs_diff(other.x) as usize + self.y.abs_diff(other.y) as usize
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle with a value at each point. Indexing it with a point outside panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid with `value` everywhere.
    pub fn filled(width: usize, height: usize, value: T) -> Self {
        Self { width, height, values: vec![value; width * height] }
    }

    /// A grid with `value(point)` at each point, asked for in reading order.
    pub fn from_fn(width: usize, height: usize, value: impl FnMut(Point) -> T) -> Self {
        let mut values = Vec::with_capacity(width * height);
        values.extend(points(width, height).map(value));
        Self { width, height, values }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The value at `point`, unless that is outside.
    pub fn get(&self, point: Point) -> Option<T> {
        self.offset(point).map(|offset| self.values[offset])
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        points(self.width, self.height)
    }

    /// Every value, in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.width.max(1))
    }

    fn offset(&self, Point { x, y }: Point) -> Option<usize> {
        let (x, y) = (x as usize, y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| Point::new(x, y)))
}

impl<T: Copy> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.values[self.offset(point).expect("the point is on the grid")]
    }
}

impl<T: Copy> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        let offset = self.offset(point).expect("the point is on the grid");
        &mut self.values[offset]
    }
}
