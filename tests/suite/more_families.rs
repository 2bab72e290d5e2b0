//! The families that itertools lacks.
