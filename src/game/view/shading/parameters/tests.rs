use super::*;
use crate::{Planet, planet::Rgb};

fn read(texts: &[&str]) -> Result<Parameters, usize> {
    let named = |(index, text): (usize, &&str)| (format!("{index}.wgsl"), text.to_string());
    let files: Vec<_> = texts.iter().enumerate().map(named).collect();
    let files = files.iter().map(|(name, text)| (name, text));
    declared_in(files).map(Parameters::new).map_err(|fault| fault.at)
}

#[test]
fn a_slider_is_read_however_it_is_typed_and_a_wrong_one_is_refused() {
    for typed in ["//User (3) :Spin=0.5 IN -1 .. 2\r\n", "// user(3): spin = .5in-1..2"] {
        let spin = read(&[&format!("// users\nlet a = user(3); {typed}")]).unwrap().all.remove(0);
        assert_eq!((spin.storage, spin.slot, &*spin.name), (Storage::Numbered, 3, "spin"));
        assert_eq!((spin.default, spin.range), (UserValue::Number(0.5), -1.0..=2.0));
    }
    for wrong in ["(16): a = 0 in 0..1", "(0): a = 5 in 0..1", "(0): a", "(1): b = 0 in 0..1"] {
        let text = format!("// user(1): c = 0 in 0..1\n// user{wrong}");
        assert_eq!(read(&[&text]).err(), Some(26), "{wrong}");
    }
}

#[test]
fn each_kind_is_read_by_name_and_two_files_may_use_the_same_name() {
    let first = "// user(tint) = #80FF20\n//USER ( Drift ) =[1, -1] in -1..1\n// user(skin) = Tin..A.PNG Linear";
    let all = read(&[first, "// user(tint) = True\n// user(fin) = 3 in 0..4"]);
    let all = all.unwrap_or_else(|at| panic!("{at}")).all;
    let found: Vec<_> = all.iter().map(|it| (&*it.name, it.default.clone(), it.slot)).collect();
    assert_eq!(
        found,
        [
            ("tint", UserValue::Color(Rgb::hex(0x80ff20)), 0),
            ("Drift", UserValue::Vector(vec![1.0, -1.0]), 1),
            ("skin", UserValue::Texture("Tin..A.PNG".into()), 0),
            ("tint", UserValue::Toggle(true), 2),
            ("fin", UserValue::Number(3.0), 3),
        ]
    );
    assert!(all[2].is_linear);
    for wrong in
        ["(a) = 1", "(a b) = true", "(a) = true in 0..1", "(a) = [0, 3] in 0..1", "(c) = true"]
    {
        assert_eq!(
            read(&[&format!("// user(c) = true\n// user{wrong}")]).err(),
            Some(18),
            "{wrong}"
        );
    }
}

#[test]
fn one_texture_too_many_is_named() {
    let text = |count| (0..count).map(|it| format!("// user(t{it}) = a.png\n")).collect::<String>();
    assert_eq!(read(&[&text(3), &text(3)]).unwrap().overflow, None);
    let overflow = read(&[&text(3), &text(4)]).unwrap().overflow.unwrap();
    assert_eq!((&*overflow.file, overflow.at), ("1.wgsl", text(3).len()));
}

#[test]
fn a_value_that_no_shader_reads_is_explained() {
    let parameters = read(&["// user(wobble) = 1 in 0..2\n// user(Tint) = #ffffff"]).unwrap();
    let mut planet = Planet::built_in("dune").unwrap();
    for setting in ["look.user.wobbel=1", "look.user.wobble=#102030", "look.user.TINT=#102030"] {
        planet.set(setting).unwrap();
    }
    let look = &planet.config.look;
    assert_eq!(
        parameters.unread_values(look),
        [
            "`look.user.wobbel` is declared by none of this planet's shaders; did you mean `wobble`?",
            "`look.user.wobble` is a colour, but 0.wgsl wants a number",
        ]
    );
    let values: Vec<_> = parameters.all.iter().map(|it| it.value(look).to_string()).collect();
    assert_eq!(values, ["1", "\"#102030\""]);
}
