//! Every span's total and own time, as a tree that can be sorted by any column.

use std::collections::BTreeSet;

use bevy_egui::egui::{Color32, Label, RichText, Sense, Ui};

use crate::{game::ui::theme, worldgen::profiling::SpanTotal};

/// What the rows can be sorted by.
#[derive(Clone, Copy, Default, PartialEq)]
enum Column {
    Name,
    Count,
    #[default]
    Total,
    /// The time that is in no span within it.
    OwnTime,
}

/// Each column, with its heading and its width in characters.
const COLUMNS: [(Column, &str, usize); 4] = [
    (Column::Name, "span", 31),
    (Column::Count, "count", 7),
    (Column::Total, "total ms", 10),
    (Column::OwnTime, "self ms", 10),
];

/// The widget. It remembers its order, and which rows are folded.
#[derive(Default)]
pub struct SpanTree {
    order: Column,
    /// By the labels that lead to them.
    folded: BTreeSet<String>,
}

impl SpanTree {
    pub fn show(&mut self, ui: &mut Ui, tree: &[SpanTotal]) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = [0.0, 1.0].into();
            ui.horizontal(|ui| {
                for (column, name, width) in COLUMNS {
                    let text = if column == Column::Name {
                        format!("{name:<width$}")
                    } else {
                        format!("{name:>width$}")
                    };
                    if show_cell(
                        ui,
                        text,
                        if column == self.order { theme::ACCENT } else { theme::FAINT },
                    ) {
                        self.order = column;
                    }
                }
            });
            self.show_level(ui, tree, "", 0);
        });
    }

    fn show_level(&mut self, ui: &mut Ui, level: &[SpanTotal], above: &str, depth: usize) {
        let mut rows: Vec<_> = level.iter().collect();
        rows.sort_by(|a, b| match self.order {
            Column::Name => a.label.to_lowercase().cmp(&b.label.to_lowercase()),
            Column::Count => b.count.cmp(&a.count),
            Column::Total => b.total.total_cmp(&a.total),
            Column::OwnTime => b.own_time().total_cmp(&a.own_time()),
        });
        for row in rows {
            let path = format!("{above}/{}", row.label);
            let is_folded = self.folded.contains(&path);
            let mark = if row.children.is_empty() {
                ' '
            } else if is_folded {
                '+'
            } else {
                '-'
            };
            let name = format!("{}{mark} {}", " ".repeat(depth), row.label);
            let line =
                format!("{name:<31.31}{:>7}{:>10.1}{:>10.1}", row.count, row.total, row.own_time());
            if show_cell(ui, line, theme::TEXT) && !self.folded.remove(&path) {
                self.folded.insert(path.clone());
            }
            if !is_folded {
                self.show_level(ui, &row.children, &path, depth + 1);
            }
        }
    }
}

/// Returns whether it was clicked.
fn show_cell(ui: &mut Ui, text: String, color: Color32) -> bool {
    ui.add(Label::new(RichText::new(text).monospace().color(color)).sense(Sense::CLICK).extend())
        .clicked()
}
