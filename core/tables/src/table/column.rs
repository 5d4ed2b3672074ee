use alloc::{string::String, vec, vec::Vec};
use core::cell::{Cell, OnceCell};
use core::ops::{Deref, Range};
use miniflow_base::data::{Assign, Data, Hasher, Value};

/// What a table does to all of its columns at once. Rows that are not in use hold the default.
pub(crate) trait Column {
    /// A column like this one with `capacity` default rows.
    fn blank(&self, capacity: usize) -> Self;
    /// Adds the first `rows` of `other` after all of this one's.
    fn append(&mut self, other: Self, rows: usize);
    fn swap(&mut self, a: usize, b: usize);
    fn reset(&mut self, rows: Range<usize>);
    fn copy_from(&mut self, other: &Self);
    fn hash_into(&self, rows: usize, hasher: &mut Hasher);
    /// Adds a row's value under the column's name, as far as it is not the class's.
    fn export(&self, name: &str, row: usize, fields: &mut Vec<(String, Value)>);
    /// Gives a row that holds the default what `export` has put into a record.
    fn import(&self, name: &str, row: usize, record: &Value, assign: &mut Assign);
}

/// A column that every row has a value in. Cells let a hook write its row and read the others.
#[derive(Default)]
#[doc(hidden)]
pub struct Dense<T>(Vec<Cell<T>>);

impl<T> Deref for Dense<T> {
    type Target = [Cell<T>];

    #[inline]
    fn deref(&self) -> &[Cell<T>] {
        &self.0
    }
}

impl<T: Data + Copy> Column for Dense<T> {
    fn blank(&self, capacity: usize) -> Self {
        Self(vec![Cell::default(); capacity])
    }

    fn append(&mut self, other: Self, rows: usize) {
        append(&mut self.0, &other.0[..rows]);
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }

    fn reset(&mut self, rows: Range<usize>) {
        self.0[rows].fill(Cell::default());
    }

    fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    fn hash_into(&self, rows: usize, hasher: &mut Hasher) {
        self.0[..rows].iter().for_each(|cell| cell.get().hash_into(hasher));
    }

    fn export(&self, name: &str, row: usize, fields: &mut Vec<(String, Value)>) {
        fields.push((name.into(), self.0[row].get().to_value()));
    }

    fn import(&self, name: &str, row: usize, record: &Value, assign: &mut Assign) {
        assign_cell(&self.0[row], name, record, assign);
    }
}

fn assign_cell<T: Data + Copy>(cell: &Cell<T>, name: &str, record: &Value, assign: &mut Assign) {
    let mut value = cell.get();
    assign.field(record, name, &mut value);
    cell.set(value);
}

fn append<T: Copy>(cells: &mut Vec<Cell<T>>, more: &[Cell<T>]) {
    cells.reserve_exact(more.len());
    cells.extend_from_slice(more);
}

/// A column that is one value, the class's default, until some row is given another.
///
/// So a class pays in memory and time only for what it varies, and a loop can ask once whether
/// it must look at the rows at all. Whether the rows exist must never change a result.
///
/// A `SPARSE` column adds nothing to the hash while every row has the default. See `Sparse`.
#[doc(hidden)]
pub struct Lazy<T, const SPARSE: bool = false> {
    default: T,
    capacity: usize,
    cells: OnceCell<Vec<Cell<T>>>,
}

impl<T: Copy + PartialEq, const SPARSE: bool> Lazy<T, SPARSE> {
    pub(crate) fn new(default: T) -> Self {
        Self { default, capacity: 0, cells: OnceCell::new() }
    }

    /// The value of a row that was never set.
    #[inline]
    #[doc(hidden)]
    pub fn default_value(&self) -> T {
        self.default
    }

    /// The rows, or `None` if every one has the default.
    #[inline]
    #[doc(hidden)]
    pub fn varied(&self) -> Option<&[Cell<T>]> {
        self.cells.get().map(Vec::as_slice)
    }

    /// The rows, which are made if they do not exist.
    #[inline]
    pub(crate) fn cells(&self) -> &[Cell<T>] {
        self.cells.get_or_init(|| vec![Cell::new(self.default); self.capacity])
    }

    #[inline]
    #[doc(hidden)]
    pub fn get(&self, row: usize) -> T {
        self.varied().map_or(self.default, |cells| cells[row].get())
    }

    #[inline]
    #[doc(hidden)]
    pub fn set(&self, row: usize, value: T) {
        if self.varied().is_some() || value != self.default {
            self.cells()[row].set(value);
        }
    }

    #[inline]
    pub(crate) fn update(&self, row: usize, change: impl FnOnce(T) -> T) {
        self.set(row, change(self.get(row)));
    }

    /// Changes every row, and the default.
    #[doc(hidden)]
    pub fn update_all(&mut self, change: impl Fn(T) -> T) {
        self.default = change(self.default);
        self.cells.get().into_iter().flatten().for_each(|cell| cell.update(&change));
    }
}

impl<T: Data + Copy + PartialEq, const SPARSE: bool> Column for Lazy<T, SPARSE> {
    fn blank(&self, capacity: usize) -> Self {
        Self { capacity, ..Self::new(self.default) }
    }

    fn append(&mut self, other: Self, rows: usize) {
        if other.varied().is_some() {
            self.cells();
        }
        if let Some(cells) = self.cells.get_mut() {
            append(cells, &other.cells()[..rows]);
        }
        self.capacity += rows;
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        if let Some(cells) = self.cells.get_mut() {
            cells.swap(a, b);
        }
    }

    fn reset(&mut self, rows: Range<usize>) {
        if let Some(cells) = self.cells.get_mut() {
            cells[rows].fill(Cell::new(self.default));
        }
    }

    fn copy_from(&mut self, other: &Self) {
        (self.default, self.capacity) = (other.default, other.capacity);
        match (self.cells.get_mut(), other.cells.get()) {
            (Some(cells), Some(other)) => cells.clone_from(other),
            _ => self.cells = other.cells.clone(),
        }
    }

    fn hash_into(&self, rows: usize, hasher: &mut Hasher) {
        let cells = self.varied().map_or(&[][..], |cells| &cells[..rows]);
        for (row, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.get() != self.default) {
            (row, cell.get()).hash_into(hasher);
        }
        if !SPARSE {
            hasher.write(u64::MAX);
        }
    }

    fn export(&self, name: &str, row: usize, fields: &mut Vec<(String, Value)>) {
        if self.get(row).state_hash() != self.default.state_hash() {
            let own = self.get(row).to_value().without_defaults(&self.default.to_value());
            fields.push((name.into(), own));
        }
    }

    fn import(&self, name: &str, row: usize, record: &Value, assign: &mut Assign) {
        if record.get(name).is_some() {
            assign_cell(&self.cells()[row], name, record, assign);
        }
    }
}

/// Declares a struct of columns that is itself a [`Column`].
macro_rules! columns {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: $type,)*
        }

        impl $crate::table::Column for $name {
            fn blank(&self, capacity: usize) -> Self {
                Self { $($field: $crate::table::Column::blank(&self.$field, capacity),)* }
            }

            fn append(&mut self, other: Self, rows: usize) {
                $($crate::table::Column::append(&mut self.$field, other.$field, rows);)*
            }

            #[inline]
            fn swap(&mut self, a: usize, b: usize) {
                $($crate::table::Column::swap(&mut self.$field, a, b);)*
            }

            fn reset(&mut self, rows: core::ops::Range<usize>) {
                $($crate::table::Column::reset(&mut self.$field, rows.clone());)*
            }

            fn copy_from(&mut self, other: &Self) {
                $($crate::table::Column::copy_from(&mut self.$field, &other.$field);)*
            }

            fn hash_into(&self, rows: usize, hasher: &mut miniflow_base::data::Hasher) {
                $($crate::table::Column::hash_into(&self.$field, rows, hasher);)*
            }

            fn export(
                &self,
                _: &str,
                row: usize,
                fields: &mut alloc::vec::Vec<(alloc::string::String, miniflow_base::Value)>,
            ) {
                $($crate::table::Column::export(&self.$field, stringify!($field), row, fields);)*
            }

            fn import(
                &self,
                _: &str,
                row: usize,
                record: &miniflow_base::Value,
                assign: &mut miniflow_base::data::Assign,
            ) {
                $($crate::table::Column::import(&self.$field, stringify!($field), row, record, assign);)*
            }
        }
    };
}

pub(crate) use columns;
