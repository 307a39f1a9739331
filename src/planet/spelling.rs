//! Guesses what a misspelled name was meant to be.

/// `; did you mean …?` with the nearest of `known`, or nothing if none is near.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (lower, most_edits) = (name.to_lowercase(), (name.chars().count() / 3).clamp(1, 3));
    let others = known.into_iter().filter(|known| *known != name);
    let similar = others.filter(|known| known.len().abs_diff(name.len()) <= 4 * most_edits);
    let ranked = similar.map(|known| (strsim::osa_distance(&known.to_lowercase(), &lower), known));
    let nearest = ranked.min().filter(|&(edits, _)| edits <= most_edits);
    nearest.map(|(_, known)| format!("; did you mean `{known}`?")).unwrap_or_default()
}

#[test]
fn only_a_near_name_is_offered() {
    let known = ["wobble", "wobble_speed", "tint"];
    assert_eq!(did_you_mean("Wobbel", known), "; did you mean `wobble`?");
    assert_eq!(did_you_mean("foam", known), "");
}
