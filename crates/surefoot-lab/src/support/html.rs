//! Self-contained HTML pages.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

const STYLE: &str = "body{font:15px/1.45 system-ui,sans-serif;color:#1d232a;background:#fff;max-width:940px;\
margin:24px auto;padding:0 16px}h1{font-size:24px;overflow-wrap:anywhere}h2{font-size:18px;margin-top:28px}\
svg{max-width:100%;height:auto}svg text{font:12px system-ui,sans-serif;fill:#48525c}\
table{border-collapse:collapse;width:100%}td,th{text-align:left;padding:3px 10px 3px 0;border-bottom:1px solid #dde}\
.list{max-height:420px;overflow:auto}.key span{margin-right:14px;display:inline-block}.key i{display:inline-block;width:12px;height:12px;margin-right:5px}\
.walkable{fill:#e1ead6}.steep{fill:#f2cf9b}.water{fill:#b9d9f0}.floor{fill:#e9e2d3}\
.walkable,.steep,.water,.floor{stroke:#0003;stroke-width:.6}.wall{fill:none;stroke:#39424b;stroke-width:1.6}\
.mark circle{fill:#c4162a;stroke:#fff;stroke-width:1.5}.mark text{fill:#fff;font-size:11px;text-anchor:middle}";

/// A whole page, with the styles that a plan needs. It may load nothing and run nothing.
pub(crate) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE) html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) } style { (PreEscaped(STYLE)) }
            }
            body { h1 { (title) } (body) }
        } "\n"
    };
    page.into_string()
}

/// A row of coloured squares and their names.
pub(crate) fn key<'a>(entries: impl IntoIterator<Item = (&'a str, impl Render)>) -> Markup {
    html! { p.key { @for (colour, name) in entries { span { i style={ "background:" (colour) } {} (name) } } } }
}
