use super::*;

#[test]
fn doctor_names_the_adapter_and_the_edited_shaders() {
    let folder = tempfile::tempdir().unwrap();
    assert!(planetfall(folder.path(), "unpack .").output().unwrap().status.success());
    std::fs::write(folder.path().join("shaders/sky.wgsl"), "// Mine").unwrap();
    let report = reports(folder.path(), "doctor").remove(0);
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(report["edited_shaders"], serde_json::json!(["sky.wgsl"]));
    assert_eq!(report["adapters"].to_string().matches("chosen").count(), 1, "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn doctor_reports_a_dead_display_and_a_missing_driver_and_still_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let nothing = folder.path().join("nothing");
    let mut doctor = planetfall(folder.path(), "doctor");
    doctor
        .envs(["WAYLAND_DISPLAY", "VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|it| (it, &nothing)));
    let output = doctor.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", stderr(&output));
    assert!(
        text.contains("no graphics adapter") && text.contains("display         none: "),
        "{text}"
    );
}
