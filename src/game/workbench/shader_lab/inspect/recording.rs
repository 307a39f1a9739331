//! Records a looping GIF from the present camera. The game's clock is stepped, so the GIF runs at the
//! true speed however slowly its frames are drawn.

use std::time::Duration;

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
    time::TimeUpdateStrategy,
};
use bevy_egui::egui::{Button, DragValue, Ui};

use super::capture::{Capture, PendingPicture};
use crate::{
    formats::gif_loop::{self, Frame},
    game::{
        ui::{Toasts, UserFolders},
        view::ShaderClock,
    },
};

const FPS: u32 = 20;
/// The most pixels across.
const WIDEST: u32 = 800;

pub fn plugin(app: &mut App) {
    app.insert_resource(Recorder { seconds: 3, stage: Stage::Idle });
    app.add_systems(Update, (film, encode).chain());
}

/// The state of the recording.
#[derive(Resource)]
pub struct Recorder {
    /// The length of the loop.
    seconds: u32,
    stage: Stage,
}

/// How far a recording has got.
enum Stage {
    Idle,
    Starting,
    /// With the frames so far, and the speed that the shader clock had.
    Filming(Vec<PendingPicture>, f32),
    Developing(Vec<PendingPicture>),
    /// The task ends with where the GIF is, or why it is not.
    Encoding(Task<Result<String, String>>),
}

impl Recorder {
    pub fn is_idle(&self) -> bool {
        matches!(self.stage, Stage::Idle)
    }

    pub fn show_controls(&mut self, ui: &mut Ui) {
        let is_idle = self.is_idle();
        if ui
            .add_enabled(is_idle, Button::new(if is_idle { "Record a GIF" } else { "Recording…" }))
            .clicked()
        {
            self.stage = Stage::Starting;
        }
        ui.add_enabled(is_idle, DragValue::new(&mut self.seconds).range(1..=10).suffix(" s"));
    }

    fn loop_frames(&self) -> usize {
        (self.seconds * FPS) as usize
    }
}

fn film(
    mut recorder: ResMut<Recorder>,
    mut capture: Capture,
    mut clock: ResMut<ShaderClock>,
    mut pace: ResMut<TimeUpdateStrategy>,
) {
    let wanted = gif_loop::frames_to_film(recorder.loop_frames());
    match &mut recorder.stage {
        Stage::Starting => {
            *pace = TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / FPS);
            recorder.stage = Stage::Filming(Vec::new(), clock.speed);
            clock.speed = if clock.speed == 0.0 { 1.0 } else { clock.speed };
        }
        Stage::Filming(frames, _) if frames.len() < wanted => frames.push(capture.take(WIDEST)),
        Stage::Filming(frames, speed) => {
            (*pace, clock.speed) = (TimeUpdateStrategy::Automatic, *speed);
            recorder.stage = Stage::Developing(std::mem::take(frames));
        }
        _ => {}
    }
}

fn encode(mut recorder: ResMut<Recorder>, folders: Res<UserFolders>, mut toasts: ResMut<Toasts>) {
    let length = recorder.loop_frames();
    match &mut recorder.stage {
        // They arrive in order.
        Stage::Developing(frames) if frames.last().is_some_and(|last| last.get().is_some()) => {
            let name =
                jiff::ZonedDateTime::now().strftime("planetfall-%Y-%m-%d-%H%M%S.gif").to_string();
            let (path, frames) = (folders.pictures().join(name), std::mem::take(frames));
            recorder.stage = Stage::Encoding(IoTaskPool::get().spawn(async move {
                let frames =
                    develop(&frames).ok_or("the window was changed while it was filmed")?;
                gif_loop::write(&path, frames, length, FPS as f32)
                    .map_err(|error| error.to_string())?;
                Ok(path.display().to_string())
            }));
        }
        Stage::Encoding(task) => {
            match check_ready(task) {
                Some(Ok(path)) => toasts.tell(format!("Saved {path}")),
                Some(Err(problem)) => toasts.warn(format!("No GIF: {problem}")),
                None => return,
            }
            recorder.stage = Stage::Idle;
        }
        _ => {}
    }
}

/// `None` unless every picture arrived, and all are of one size.
fn develop(pictures: &[PendingPicture]) -> Option<Vec<Frame>> {
    let frame = |pending: &PendingPicture| {
        let picture = pending.get()?.as_ref()?;
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        Some(Frame { width, height, cells: picture.as_chunks().0.to_vec() })
    };
    let frames: Vec<_> = pictures.iter().map(frame).collect::<Option<_>>()?;
    frames.iter().all(|frame| frame.size() == frames[0].size()).then_some(frames)
}
