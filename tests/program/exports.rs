//! The layers for other engines agree with each other.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use super::{generate::read_floats, *};

const WIDTH: usize = 150;

/// The first three floats of each element of an accessor.
fn vectors(document: &Value, buffer: &[u8], accessor: &Value) -> Vec<[f32; 3]> {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let accessor = &document["accessors"][number(accessor)];
    let view = &document["bufferViews"][number(&accessor["bufferView"])];
    let start = number(&view["byteOffset"]) + number(&accessor["byteOffset"]);
    let elements =
        buffer[start..].chunks(number(&view["byteStride"])).take(number(&accessor["count"]));
    elements.map(|bytes| [0, 1, 2].map(|at| f32::from_le_bytes(bytes.as_chunks().0[at]))).collect()
}

#[test]
fn the_meshes_the_flow_map_and_the_trees_lie_where_the_tiffs_say() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join("out").join(name);
    let layers = "glb,albedo,flow-png,trees,ground,liquid,flow";
    let world = "--size 400 --set rivers.count=400 --region 130,20,150,360";
    reports(folder.path(), &format!("generate {world} --out out --layers {layers}"));
    let [ground, liquid, east, south] =
        ["ground.tif", "liquid.tif", "flow-x.tif", "flow-z.tif"].map(|name| read_floats(&at(name)));

    let file = fs::read(at("world.glb")).unwrap();
    let word = |at: usize| u32::from_le_bytes(file.as_chunks().0[at]) as usize;
    assert_eq!((&file[..4], word(2)), (&b"glTF"[..], file.len()));
    let document: Value = serde_json::from_slice(&file[20..][..word(3)]).unwrap();
    let buffer = &file[28 + word(3)..];
    // The highest face of a mesh that looks up from each column.
    let tops = |name: &str| {
        let mesh =
            document["meshes"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        let mut tops = vec![f32::NAN; ground.len()];
        for primitive in mesh["primitives"].as_array().unwrap() {
            let [places, normals] = ["POSITION", "NORMAL"]
                .map(|it| vectors(&document, buffer, &primitive["attributes"][it]));
            for (quad, _) in places.chunks(4).zip(normals.chunks(4)).filter(|it| it.1[0][1] == 1.0)
            {
                let along = |axis: usize| {
                    let (a, b) = (quad[0][axis] as usize, quad[2][axis] as usize);
                    a.min(b)..a.max(b)
                };
                for index in along(2).flat_map(|z| along(0).map(move |x| z * WIDTH + x)) {
                    tops[index] = tops[index].max(quad[0][1]);
                }
            }
        }
        tops
    };
    for (name, layer) in [("terrain", &ground), ("liquid", &liquid)] {
        let wrong =
            tops(name).into_iter().zip(layer).filter(|(a, b)| a.to_bits() != b.to_bits()).count();
        assert!(wrong < ground.len() / 200, "{name}: {wrong}");
    }

    let (crowns, list) = (tops("trees"), fs::read_to_string(at("trees.csv")).unwrap());
    assert!(list.starts_with("x,y,z,shape,height,") && list.lines().count() > 20);
    for row in list.lines().skip(1) {
        let place: Vec<f32> = row.split(',').take(3).map(|it| it.parse().unwrap()).collect();
        let index = place[2] as usize * WIDTH + place[0] as usize;
        assert!(ground[index] == place[1] && crowns[index] > place[1], "{row}");
    }

    let (width, height, texels) = read_png(&at("flow.png"));
    assert_eq!(
        (width as usize, height, read_png(&at("albedo.png")).2.len()),
        (WIDTH, 360, texels.len())
    );
    assert!(south.iter().any(|speed| speed.abs() > 0.5));
    for (texel, (east, south)) in texels.chunks(3).zip(east.iter().zip(&south)) {
        let [red, green] = [0, 1].map(|at| (f32::from(texel[at]) - 128.0) / 127.0 * 6.0);
        assert!(
            ((red - east).abs() < 0.03 && (green + south).abs() < 0.03) || east.hypot(*south) > 6.0
        );
    }
}

#[test]
fn an_empty_planet_file_gets_a_notice() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.toml"), "\r\n").unwrap();
    let ended =
        planetfall(folder.path(), "generate --size 128 --planet mine.toml").output().unwrap();
    assert!(ended.status.success() && String::from_utf8_lossy(&ended.stderr).contains("is empty"));
}
