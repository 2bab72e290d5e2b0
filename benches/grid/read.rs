//! The sink that reads every element.

use lazycomb::{FixedBitSet, SetPartition, Solution, Split};

pub trait Read {
    fn read(&self) -> u64;
}

macro_rules! read {
    ($([$($generics:tt)*] $type:ty, |$value:ident| $sum:expr;)*) => {$(
        impl<$($generics)*> Read for $type {
            #[inline(always)]
            fn read(&self) -> u64 {
                let $value = self;
                $sum
            }
        }
    )*};
}

read! {
    [] u8, |value| (*value).into();
    [] u32, |value| (*value).into();
    [] u64, |value| *value;
    [] usize, |value| *value as u64;
    [] String, |text| text.as_bytes()[0].into();
    [] FixedBitSet, |set| set.ones().sum::<usize>() as u64;
    [T: Read + ?Sized] &T, |value| T::read(value);
    [T: Read] [T], |all| all.iter().map(T::read).sum();
    [T: Read] Vec<T>, |all| all[..].read();
    [T: Read, const K: usize] [T; K], |all| all[..].read();
    [T: Read] Solution<T>, |all| all[..].read();
    [A: Read, B: Read] (A, B), |pair| pair.0.read() + pair.1.read();
    [T: Read] SetPartition<T>, |partition| partition.blocks().map(Read::read).sum();
    [T: Read] Split<T>, |split| split.blocks().map(Read::read).sum();
}
