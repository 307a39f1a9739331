//! Imports and exports the flow map, as the red and green PNG that other tools use.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{TextEdit, Ui};

use crate::{
    formats::{draft::PlanetDraft, flow_paint::FlowPaint},
    game::{sim::GeneratedWorld, ui::theme},
    planet::FlowPlacement,
    worldgen::columns::Area,
};

/// The state of the controls.
#[derive(Default)]
pub struct FlowFiles {
    /// As it was typed: from the data folder, or from the root.
    path: String,
    /// Whether green in the file is the current to the south.
    is_green_down: bool,
    /// How the last import or export went.
    outcome: Option<Result<String, String>>,
    /// Whether an export has found a file in its way, and asked.
    is_asking: bool,
    /// The last export, and the rectangle that it covers.
    exported: Option<(PathBuf, FlowPlacement)>,
}

impl FlowFiles {
    /// `place` is where the map lies, or where a new one would.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        draft: &mut PlanetDraft,
        place: FlowPlacement,
        world: &GeneratedWorld,
        data: &Path,
    ) {
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.path).hint_text("flow.png").desired_width(150.0);
            self.is_asking &= !ui.add(field).changed();
            let name = self.path.trim().trim_matches(['"', '\'']);
            let path = data.join(if name.is_empty() { "flow.png" } else { name });
            if ui.button("Import").clicked() {
                // What was exported goes back where it came from, even if the map has been cleared.
                let is_own = |(file, own): &(PathBuf, FlowPlacement)| {
                    *file == path && own.is_for(world.recipe.seed, world.size())
                };
                let place = self.exported.clone().filter(is_own).map_or(place.clone(), |own| own.1);
                (self.outcome, self.is_asking) = (Some(self.import(&path, draft, place)), false);
            }
            if ui.button(if self.is_asking { "Replace it" } else { "Export" }).clicked() {
                self.outcome = Some(self.export(&path, draft, &place, world));
            }
            let help = "For tools in which green is the current down the picture";
            ui.checkbox(&mut self.is_green_down, "Flip green").on_hover_text(help);
        });
        match &self.outcome {
            Some(Ok(news)) => _ = ui.label(theme::caption(news)),
            Some(Err(problem)) => _ = ui.colored_label(theme::WARNING, problem),
            None => {}
        }
    }

    fn import(
        &self,
        path: &Path,
        draft: &mut PlanetDraft,
        place: FlowPlacement,
    ) -> Result<String, String> {
        let mut paint = FlowPaint::read(path)
            .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        if self.is_green_down {
            paint.flip_green();
        }
        let FlowPlacement { x, y, width, height, .. } = place;
        let news = format!("Laid {} over {width} × {height} m, from {x}, {y}.", path.display());
        (draft.flow.paint, draft.planet.config.look.flow_map) = (Some(paint), place);
        Ok(news)
    }

    /// The rectangle is kept in the planet, so that the picture can be imported to the same place.
    fn export(
        &mut self,
        path: &Path,
        draft: &mut PlanetDraft,
        place: &FlowPlacement,
        world: &GeneratedWorld,
    ) -> Result<String, String> {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            return Err("The picture is a PNG, so its name must end in .png".into());
        }
        self.is_asking = path.exists() && !self.is_asking;
        if self.is_asking {
            return Err(format!("{} is already there.", path.display()));
        }
        if !draft.planet.config.look.flow_map.is_set() {
            (draft.flow.paint, draft.planet.config.look.flow_map) = (None, place.clone());
        }
        let paint = draft.flow.paint.get_or_insert_default();
        // About a column to a texel.
        let step = (place.size().max_element() / paint.0.width() as f32).ceil();
        let size = (place.size() / step).ceil().as_uvec2() + 1;
        let area = Area { min: place.corner().floor().as_ivec2(), size, step: step as i32 };
        let columns = world.columns_without_caves(area);
        let mut whole = paint.flattened(place, |at| columns.clamped(area.column_at(at)).flow);
        if self.is_green_down {
            whole.flip_green();
        }
        whole.write(path).map_err(|error| error.to_string())?;
        self.exported = Some((path.into(), place.clone()));
        Ok(format!("Wrote {}, with the generated current under the paint.", path.display()))
    }
}
