//! Messages of the layouts that no sample has, laid out field by field from the specification.

use serde_json::json;
use surefoot_wire::Direction::{self, ToClient, ToServer};

const POSITION: &str = "1900b4a9 0000a842 0000e040 0000bc42 0000803f 00000000 00000000 00000080";

/// A player killer with every field of the physics description, a long name and long forms of small ids.
pub fn full_create() -> String {
    format!(
        "45f70000 01000050 11000000 fffb0700 08044000 10000000 09003d00 0fee0100 0000803f 0000b442 01000000 {POSITION}
        01000009 01000020 04000034 01000002 02000050 03000000 01000000 05000080 01000000
        00000040 0000003f 0ad7a33c 0000803e 0000803f0000000000000000 0000000000000000cdcc1cc1 00000000000000000000803f
        07000000 0000403f 0100 0200 0300 0400 0500 0600 0700 0800 0900 0000
        00000000 ffff 03000000 80e961 000000 00800100 00c00200 10000000 28000000 aabbcc"
    )
}

/// Each with a field, and the value that it must have.
pub fn cases() -> Vec<(Direction, String, &'static str, serde_json::Value)> {
    let action = |body: &str| format!("b1f70000 05000000 {body}");
    let keys = "ff0f0000 02000000 3c000080 06000045 01000000 0000003f 10000065 02000000 0000803e 0d000065 01000000
        00000040 7900 0380 0000803f";
    vec![
        (ToClient, "46f70000 01000050".into(), "/object", json!("0x50000001")),
        (ToClient, full_create(), "/physics/children", json!([{"object": "0x80000005", "location": 1}])),
        (ToClient, full_create(), "/physics/translucency", json!(0.25)),
        (ToClient, full_create(), "/physics/default_script_intensity", json!(0.75)),
        (ToClient, full_create().replacen("45f7", "dbf7", 1), "/public/name", json!("€éa")),
        (ToClient, full_create(), "/public/icon", json!("0x06000002")),
        (
            ToClient,
            "19f60000 01000050 3c000000 1900b4a9 0000a842 0000e040 0000bc42 0000803f 0100 0200 0300 0400
            0500 0600 01 000000 00020000 1a000000 0002 0f00 000000bf"
                .into(),
            "/orientation",
            json!([0.0, 0.0, 0.0, 1.0]),
        ),
        (
            ToClient,
            "4cf70000 02000050 5a00 0600 0000 01 00 00 00 0000 60000000 0d00 0000c0bf 0000".into(),
            "/movement/state/turn_speed",
            json!(-1.5),
        ),
        (
            ToServer,
            action(&format!("1cf60000 {keys} {POSITION} 0100020003000400 03000000")),
            "/state/actions",
            json!([{"command": 0x79, "stamp": 3, "autonomous": true, "speed": 1.0}]),
        ),
        (ToServer, action("c9f70000 0000003f"), "/extent", json!(0.5)),
        (ToServer, action("1ef60000 05000045 0000803f 02000000"), "/hold_key", json!(2)),
        (ToServer, action("61f60000 05000045 01000000"), "/command", json!("0x45000005")),
        (ToServer, action("49f60000 0000b442 01000000"), "/heading", json!(90.0)),
        (ToServer, action("52f70000 02000000"), "/level", json!(2)),
    ]
}
