//! Reading a solution back, for `--rank`.

use crate::args::Format;
use crate::style::{Style, quoted};
use crate::write::Written;
use lazycomb::{SetPartition, Split};
use serde_json::Value;
use std::collections::HashMap;
use unicode_segmentation::UnicodeSegmentation;

/// A solution that can be made from its elements.
pub trait Readable: Written + ToOwned {
    /// There is one block unless the solution has blocks.
    fn from_blocks(blocks: Vec<Vec<usize>>) -> Option<Self::Owned>;
}

impl Readable for [usize] {
    fn from_blocks(blocks: Vec<Vec<usize>>) -> Option<Vec<usize>> {
        Some(blocks.concat())
    }
}

impl Readable for SetPartition<usize> {
    fn from_blocks(blocks: Vec<Vec<usize>>) -> Option<Self> {
        blocks.try_into().ok()
    }
}

impl Readable for Split<usize> {
    fn from_blocks(blocks: Vec<Vec<usize>>) -> Option<Self> {
        blocks.try_into().ok()
    }
}

/// The elements of each block of a solution, from the line that `style` would write for it.
pub fn blocks(line: &str, style: &Style, has_blocks: bool) -> Result<Vec<Vec<usize>>, String> {
    let spellings = match style.format {
        Format::Text => split_text(line, style, has_blocks)?,
        Format::Json => split_json(line, style, has_blocks).map_err(|error| error.to_string())?,
    };
    let items: HashMap<&str, usize> = style.items().zip(0..).collect();
    let element = |spelling: &String| match style.has_items {
        true => items.get(&**spelling).copied().ok_or(format!("'{spelling}' is not an item")),
        false => spelling.parse().or(Err(format!("'{spelling}' is not a whole number"))),
    };
    spellings.iter().map(|block| block.iter().map(element).collect()).collect()
}

fn split_text(line: &str, style: &Style, has_blocks: bool) -> Result<Vec<Vec<String>>, String> {
    let separator = &*style.separator;
    if let Some(ambiguity) = style.ambiguity(has_blocks) {
        return Err(ambiguity);
    } else if separator.is_empty() && style.items().any(|item| item.graphemes(true).count() != 1) {
        return Err("without a separator the items cannot be told apart; use --format json".into());
    }
    let split = |block: &str| match separator {
        "" => block.graphemes(true).map(String::from).collect(),
        _ => block.split(separator).map(String::from).collect(),
    };
    Ok(match line {
        "" => Vec::new(),
        _ if has_blocks => line.split(" | ").map(split).collect(),
        _ => vec![split(line)],
    })
}

fn split_json(line: &str, style: &Style, has_blocks: bool) -> serde_json::Result<Vec<Vec<String>>> {
    let blocks: Vec<Vec<Value>> =
        if has_blocks { serde_json::from_str(line)? } else { vec![serde_json::from_str(line)?] };
    // Items are text, but those that look like numbers are easily typed without quotes.
    let spelling = |value: &Value| match value {
        Value::Number(number) if style.has_items => quoted(&number.to_string()),
        _ => value.to_string(),
    };
    Ok(blocks.iter().map(|block| block.iter().map(spelling).collect()).collect())
}
