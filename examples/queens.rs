//! Shows the first boards of N queens, and counts them all.
//!
//! `cargo run --release --example queens -- 8`

use lazycomb::NQueens;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Ok(n) = std::env::args().nth(1).map_or(Ok(8), |n| n.parse()) else {
        eprintln!("usage: queens [SIDE]");
        return ExitCode::from(2);
    };
    for board in NQueens::new(n).take(3) {
        println!("{board}\n");
    }
    // Each step up from here takes about eight times as long.
    if n <= 18 {
        println!("{} solutions", NQueens::new(n).count());
    }
    ExitCode::SUCCESS
}
