//! The standings as a document, and as CSV.

use super::{Document, Section};
use crate::escape;
use crate::messages::word;
use crate::standings::Standings;
use crate::views::sheet::{NAMES, Sheet};

impl From<Sheet> for Section {
    fn from(Sheet { title, cells, notes }: Sheet) -> Self {
        Self { title, cells: cells.into_iter().map(Vec::from).collect(), names: NAMES..NAMES + 1, notes }
    }
}

pub(crate) fn document(standings: &Standings) -> Document {
    let sheets = standings.divisions.iter().map(|board| Sheet::of(board, standings.rules));
    Document {
        title: Some(format!("{} ({} rules)", standings.name, word(standings.rules))),
        opening: Vec::new(),
        sections: sheets.map(Into::into).collect(),
    }
}

/// A row for each system of each division, under the keys of the JSON.
pub(crate) fn csv(standings: &Standings) -> anyhow::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    let headings = "division problems system role rank solved solutions verified wrong unique \
                    mean_cpu mean_wall sota efficiency core_usage new_solved";
    writer.write_record(headings.split(' '))?;
    for board in &standings.divisions {
        for row in &board.systems {
            writer.serialize((
                (escape::csv(board.name), board.problems, escape::csv(row.name), row.role, row.rank),
                [row.solved, row.solutions, row.verified, row.wrong, row.unique],
                [row.mean_cpu, row.mean_wall, row.sota, row.efficiency, row.core_usage]
                    .map(|figure| figure.map(|figure| format!("{figure:.4}"))),
                row.new_solved,
            ))?;
        }
    }
    Ok(writer.into_inner()?)
}
