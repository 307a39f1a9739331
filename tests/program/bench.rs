use super::*;

#[test]
fn bench_flies_a_whole_trip_and_a_slide_and_reports_their_frames() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "bench --planet dune --size 400 --quality low --resolution 64x36 --slide";
    let report = reports(folder.path(), arguments).remove(0);
    let number = |value: &Value| value.as_f64().unwrap();
    assert!(report["quality"] == "low" && report["adapter"].is_string(), "{report}");
    assert!(number(&report["ready_ms"]) > 0.0, "{report}");
    assert_eq!(report["late_pipelines"], serde_json::json!([]));
    assert!(report["resolution"] == serde_json::json!([64, 36]) && report["render_scale"] == 1.0);
    assert!(report["slide"]["grains"] == 100_000 && number(&report["slide"]["most_moving"]) > 1e3);
    for (part, has_land) in
        [("hyperspace", false), ("breakout", true), ("flight", true), ("slide", true)]
    {
        let stats = &report[part];
        assert!(number(&stats["frames"]) > 5.0, "{part}: {report}");
        assert_eq!(number(&stats["triangles"]) > 0.0, has_land, "{part}: {report}");
        let [frame, main, cpu] = ["frame_ms", "main_ms", "main_cpu_ms"]
            .map(|measure| ["p50", "p99", "max"].map(|rank| number(&stats[measure][rank])));
        assert!(
            [frame, main, cpu].iter().all(|ranks| ranks[0] > 0.0 && ranks.is_sorted()),
            "{report}"
        );
        // The main world runs within its frame.
        assert!(main.iter().zip(frame).all(|(&main, frame)| main <= frame), "{part}: {report}");
    }
}
