//! Solutions as lines of text or JSON.

use crate::args::Format;
use crate::failure::warn;
use crate::style::{SHORT, Style};
use lazycomb::{Board, DlxLabel, Piece, SetPartition, Split};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A solution that can be written, without the end of its line.
pub trait Written {
    const HAS_BLOCKS: bool = false;

    fn write(&self, lines: &mut LineWriter) -> io::Result<()>;
}

impl Written for [usize] {
    #[inline(always)]
    fn write(&self, lines: &mut LineWriter) -> io::Result<()> {
        let style = lines.style;
        lines.list(self.is_empty(), &style.separator, |lines| {
            let mut rest = self;
            while let [element, later @ ..] = lines.put_short(rest) {
                lines.put_long(*element)?;
                rest = later;
            }
            Ok(())
        })
    }
}

impl Written for SetPartition<usize> {
    const HAS_BLOCKS: bool = true;

    fn write(&self, lines: &mut LineWriter) -> io::Result<()> {
        write_blocks(self.blocks(), lines)
    }
}

impl Written for Split<usize> {
    const HAS_BLOCKS: bool = true;

    fn write(&self, lines: &mut LineWriter) -> io::Result<()> {
        write_blocks(self.blocks(), lines)
    }
}

fn write_blocks<'a>(
    mut blocks: impl ExactSizeIterator<Item = &'a [usize]>,
    lines: &mut LineWriter,
) -> io::Result<()> {
    let is_json = lines.style.format == Format::Json;
    lines.list(blocks.len() == 0, if is_json { "," } else { " | " }, |lines| {
        blocks.try_for_each(|block| {
            block.write(lines)?;
            if is_json { lines.write_all(b",") } else { lines.write_all(b" | ") }
        })
    })
}

/// Items that are not in the table, each spelled with its separator.
impl Written for [Arc<[u8]>] {
    fn write(&self, lines: &mut LineWriter) -> io::Result<()> {
        let style = lines.style;
        lines.list(self.is_empty(), &style.separator, |lines| {
            self.iter().try_for_each(|spelling| lines.write_all(spelling))
        })
    }
}

impl Written for [DlxLabel] {
    fn write(&self, lines: &mut LineWriter) -> io::Result<()> {
        let style = lines.style;
        lines.list(self.is_empty(), &style.separator, |lines| {
            self.iter().try_for_each(|&(option, _)| lines.put_long(option))
        })
    }
}

impl Written for Board {
    fn write(&self, lines: &mut LineWriter) -> io::Result<()> {
        if lines.style.format == Format::Text {
            // The blank line that this leaves keeps the grids apart.
            writeln!(lines, "{self}")
        } else if lines.style.names_pieces {
            lines.list(self.is_empty(), ",", |lines| {
                self.iter().enumerate().try_for_each(|(row, column)| {
                    let piece = if self.piece(row) == Piece::Queen { "queen" } else { "rook" };
                    write!(lines, r#"{{"column":{column},"piece":"{piece}"}},"#)
                })
            })
        } else {
            self[..].write(lines)
        }
    }
}

/// Half of what a pipe holds, so that its reader works while the next write is prepared.
const USUAL_WRITE: usize = 1 << 15;

/// Standard output, in large writes. A long line goes out in several.
pub struct LineWriter<'a> {
    style: &'a Style,
    /// It grows only to hold one long item.
    buffer: Vec<u8>,
    used: usize,
    /// The buffer is written at the end of a line once it is this full.
    threshold: usize,
    last_write: Instant,
}

impl<'a> LineWriter<'a> {
    pub fn of<W: Written + ?Sized>(style: &'a Style) -> Self {
        style.ambiguity(W::HAS_BLOCKS).into_iter().for_each(warn);
        let buffer = vec![0; 2 * USUAL_WRITE];
        Self { style, buffer, used: 0, threshold: 0, last_write: Instant::now() }
    }

    /// Not inlined, as the library's loops are unrolled and there are many of them.
    #[inline(never)]
    pub fn push(&mut self, solution: &(impl Written + ?Sized)) -> io::Result<()> {
        solution.write(self)?;
        self.write_all(b"\n")?;
        if self.used >= self.threshold { self.flush() } else { Ok(()) }
    }

    /// Writes a list. `elements` writes each element with `separator` after it.
    #[inline(always)]
    fn list(
        &mut self,
        is_empty: bool,
        separator: &str,
        elements: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let is_json = self.style.format == Format::Json;
        if is_json {
            self.write_all(b"[")?;
        }
        if !is_empty {
            elements(self)?;
            // The last thing written is always still in the buffer.
            self.used -= separator.len();
        }
        if is_json { self.write_all(b"]") } else { Ok(()) }
    }

    /// Writes elements while they are short and there is room, and returns the rest.
    #[inline(always)]
    fn put_short<'e>(&mut self, mut elements: &'e [usize]) -> &'e [usize] {
        // In locals, so that they stay in registers.
        let (heads, buffer, mut used) = (&self.style.heads[..], &mut self.buffer[..], self.used);
        let last_start = buffer.len() - SHORT;
        while let [element, later @ ..] = elements
            && let Some(head) = heads.get(*element)
            && let len @ ..SHORT = usize::from(head[SHORT - 1])
            && used <= last_start
        {
            buffer[used..used + SHORT].copy_from_slice(head);
            (elements, used) = (later, used + len);
        }
        self.used = used;
        elements
    }

    fn put_long(&mut self, element: usize) -> io::Result<()> {
        let style = self.style;
        if let Some(spelling) = style.with_separator(element) {
            return self.write_all(spelling);
        }
        self.write_all(itoa::Buffer::new().format(element).as_bytes())?;
        self.write_all(style.separator.as_bytes())
    }

    #[cold]
    fn make_room(&mut self, len: usize) -> io::Result<()> {
        self.buffer.resize(self.buffer.len().max(len), 0);
        self.flush()
    }
}

impl Write for LineWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.used + bytes.len() > self.buffer.len() {
            self.make_room(bytes.len())?;
        }
        self.buffer[self.used..self.used + bytes.len()].copy_from_slice(bytes);
        self.used += bytes.len();
        Ok(())
    }

    #[inline(never)]
    fn flush(&mut self) -> io::Result<()> {
        // Writes grow only while solutions come fast, so that a slow search shows each as it is found.
        let is_fast = self.last_write.elapsed() < Duration::from_millis(20);
        self.threshold = if is_fast { (2 * self.used).min(USUAL_WRITE) } else { 0 };
        self.last_write = Instant::now();
        io::stdout().write_all(&self.buffer[..std::mem::take(&mut self.used)])
    }
}
