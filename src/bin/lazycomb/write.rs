//! Solutions as lines of text or JSON.

use crate::args::Format;
use lazycomb::{Board, Piece, SetPartition};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// An item, with the bytes that write it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    /// First, so that items sort by it.
    text: Box<str>,
    /// The item as it is written, and a separator.
    bytes: Box<[u8]>,
    /// The start of those bytes again.
    head: [u8; SHORT],
}

/// Copying this many bytes is much faster than copying a varying number.
const SHORT: usize = 8;

pub struct Style {
    format: Format,
    separator: String,
    /// Whether a JSON board names the piece in each row.
    pub names_pieces: bool,
}

impl Style {
    pub fn new(format: Format, separator: &str) -> Self {
        Self {
            format,
            separator: if format == Format::Json { "," } else { separator }.into(),
            names_pieces: false,
        }
    }

    pub fn item(&self, text: &str) -> Item {
        let written = if self.format == Format::Json {
            serde_json::Value::from(text).to_string()
        } else {
            text.into()
        };
        let bytes = [written.as_bytes(), self.separator.as_bytes()].concat();
        let head = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        Item { text: text.into(), bytes: bytes.into(), head }
    }

    /// Writes a list. `elements` writes each element with `separator` after it.
    #[inline(always)]
    fn list(&self, line: &mut Vec<u8>, separator: &str, elements: impl FnOnce(&mut Vec<u8>)) {
        if self.format == Format::Json {
            line.push(b'[');
        }
        let start = line.len();
        elements(line);
        line.truncate(start.max(line.len().saturating_sub(separator.len())));
        if self.format == Format::Json {
            line.push(b']');
        }
    }
}

/// A solution that can be written, without the end of its line.
pub trait Written {
    fn write(&self, style: &Style, line: &mut Vec<u8>);
}

impl Written for [&Item] {
    #[inline]
    fn write(&self, style: &Style, line: &mut Vec<u8>) {
        style.list(line, &style.separator, |line| {
            let mut rest = self;
            while let [item, later @ ..] = rest {
                if item.bytes.len() > SHORT {
                    line.extend_from_slice(&item.bytes);
                    rest = later;
                } else {
                    rest = write_short(rest, line);
                }
            }
        });
    }
}

/// Writes some of the short items that `items` starts with, and returns the rest.
#[inline(always)]
fn write_short<'a, 'b>(mut items: &'a [&'b Item], line: &mut Vec<u8>) -> &'a [&'b Item] {
    // Room for many at once, so that the end of the line can stay in a register.
    let start = line.len();
    line.extend_from_slice(&[0; 64]);
    let (room, mut used) = (&mut line[start..], 0);
    while let [item, later @ ..] = items
        && let len @ ..=SHORT = item.bytes.len()
        && used <= 64 - SHORT
    {
        room[used..used + SHORT].copy_from_slice(&item.head);
        (items, used) = (later, used + len);
    }
    line.truncate(start + used);
    items
}

impl Written for [usize] {
    #[inline]
    fn write(&self, style: &Style, line: &mut Vec<u8>) {
        let separator = if style.format == Format::Json { b',' } else { b' ' };
        style.list(line, &style.separator, |line| {
            for &number in self {
                match u8::try_from(number) {
                    Ok(digit @ ..10) => line.extend_from_slice(&[b'0' + digit, separator]),
                    _ => line.extend(itoa::Buffer::new().format(number).bytes().chain([separator])),
                }
            }
        });
    }
}

impl Written for SetPartition<&Item> {
    fn write(&self, style: &Style, line: &mut Vec<u8>) {
        let between = if style.format == Format::Json { "," } else { " | " };
        style.list(line, between, |line| {
            for block in self.blocks() {
                block.write(style, line);
                line.extend_from_slice(between.as_bytes());
            }
        });
    }
}

impl Written for Board {
    fn write(&self, style: &Style, line: &mut Vec<u8>) {
        if style.format == Format::Text {
            // The blank line that this leaves keeps the grids apart.
            _ = writeln!(line, "{self}");
        } else if style.names_pieces {
            style.list(line, ",", |line| {
                for (row, column) in self.iter().enumerate() {
                    let piece = if self.piece(row) == Piece::Queen { "queen" } else { "rook" };
                    _ = write!(line, r#"{{"column":{column},"piece":"{piece}"}},"#);
                }
            });
        } else {
            self[..].write(style, line);
        }
    }
}

/// Well under what a pipe holds, so that its reader works while the next write is prepared.
const LARGEST_WRITE: usize = 1 << 14;

/// Standard output, in large writes.
pub struct Lines<'a> {
    style: &'a Style,
    buffer: Vec<u8>,
    /// The buffer is written once it is this full.
    threshold: usize,
    last_write: Instant,
}

impl<'a> Lines<'a> {
    pub fn new(style: &'a Style) -> Self {
        Self { style, buffer: Vec::new(), threshold: 0, last_write: Instant::now() }
    }

    #[inline(always)]
    pub fn push(&mut self, solution: &(impl Written + ?Sized)) -> io::Result<()> {
        solution.write(self.style, &mut self.buffer);
        self.buffer.push(b'\n');
        if self.buffer.len() >= self.threshold { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        // Writes grow only while solutions come fast, so that a slow search shows each as it is found.
        let is_fast = self.last_write.elapsed() < Duration::from_millis(20);
        (self.threshold, self.last_write) =
            (if is_fast { (2 * self.buffer.len()).min(LARGEST_WRITE) } else { 0 }, Instant::now());
        io::stdout().write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}
