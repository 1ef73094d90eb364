//! The small parts of a workbook: its list of sheets, its styles and its date.

use chrono::{DateTime, FixedOffset, SecondsFormat};

pub(super) const DECLARATION: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub(super) const MAIN_NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const SPREADSHEET_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const PACKAGE_TYPE: &str = "application/vnd.openxmlformats-package";

// A cell's attributes for each style, by its place in `STYLES`' `cellXfs`.
pub(super) const HEADING: &str = r#" s="1" t="inlineStr""#;
pub(super) const TEXT: &str = r#" s="2" t="inlineStr""#;
pub(super) const DATE: &str = r#" s="3""#;

/// The number format 49 is Excel's own for text.
const STYLES: &str = concat!(
    r#"<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>"#,
    r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>"#,
    r#"<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>"#,
    r#"<fills count="2"><fill><patternFill patternType="none"/></fill>"#,
    r#"<fill><patternFill patternType="gray125"/></fill></fills>"#,
    r#"<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"#,
    r#"<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>"#,
    r#"<cellXfs count="4"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>"#,
    r#"<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>"#,
    r#"<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>"#,
    r#"<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>"#,
    r#"<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
);

pub(super) struct Part {
    pub(super) path: &'static str,
    pub(super) xml: String,
}

/// It is relative to the folder `xl`.
pub(super) fn sheet_path(index: usize) -> String {
    format!("worksheets/sheet{}.xml", index + 1)
}

pub(super) fn around_sheets(sheet_names: &[&str], written_at: DateTime<FixedOffset>) -> [Part; 6] {
    let part = |path, root: String| Part {
        path,
        xml: format!("{DECLARATION}{root}"),
    };
    let styles = format!(r#"<styleSheet xmlns="{MAIN_NAMESPACE}">{STYLES}</styleSheet>"#);
    [
        part("[Content_Types].xml", content_types(sheet_names.len())),
        part("_rels/.rels", package_links()),
        part("xl/workbook.xml", workbook(sheet_names)),
        part(
            "xl/_rels/workbook.xml.rels",
            workbook_links(sheet_names.len()),
        ),
        part("xl/styles.xml", styles),
        part("docProps/core.xml", properties(written_at)),
    ]
}

fn content_types(sheet_count: usize) -> String {
    let entry = |path: &str, kind: String| {
        format!(r#"<Override PartName="/{path}" ContentType="{kind}+xml"/>"#)
    };
    let mut xml = format!(r#"<Types xmlns="{PACKAGE}/content-types">"#);
    xml +=
        &format!(r#"<Default Extension="rels" ContentType="{PACKAGE_TYPE}.relationships+xml"/>"#);
    xml += r#"<Default Extension="xml" ContentType="application/xml"/>"#;
    xml += &entry("xl/workbook.xml", format!("{SPREADSHEET_TYPE}.sheet.main"));
    xml += &entry("xl/styles.xml", format!("{SPREADSHEET_TYPE}.styles"));
    xml += &entry(
        "docProps/core.xml",
        format!("{PACKAGE_TYPE}.core-properties"),
    );
    for index in 0..sheet_count {
        let path = format!("xl/{}", sheet_path(index));
        xml += &entry(&path, format!("{SPREADSHEET_TYPE}.worksheet"));
    }
    xml + "</Types>"
}

fn link(number: usize, kind: &str, path: &str) -> String {
    format!(r#"<Relationship Id="rId{number}" Type="{kind}" Target="{path}"/>"#)
}

fn list_of_links(links: &[String]) -> String {
    let links = links.concat();
    format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>"#)
}

fn package_links() -> String {
    let properties = format!("{PACKAGE}/relationships/metadata/core-properties");
    list_of_links(&[
        link(
            1,
            &format!("{RELATIONSHIPS}/officeDocument"),
            "xl/workbook.xml",
        ),
        link(2, &properties, "docProps/core.xml"),
    ])
}

/// A sheet's link has the sheet's number.
fn workbook_links(sheet_count: usize) -> String {
    let sheet_kind = format!("{RELATIONSHIPS}/worksheet");
    let mut links: Vec<String> = (0..sheet_count)
        .map(|index| link(index + 1, &sheet_kind, &sheet_path(index)))
        .collect();
    links.push(link(
        sheet_count + 1,
        &format!("{RELATIONSHIPS}/styles"),
        "styles.xml",
    ));
    list_of_links(&links)
}

fn workbook(sheet_names: &[&str]) -> String {
    let mut xml = format!(r#"<workbook xmlns="{MAIN_NAMESPACE}" xmlns:r="{RELATIONSHIPS}">"#);
    xml += "<bookViews><workbookView/></bookViews><sheets>";
    for (name, number) in sheet_names.iter().zip(1..) {
        xml += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
    }
    xml + "</sheets></workbook>"
}

fn properties(written_at: DateTime<FixedOffset>) -> String {
    let writes_utc_as_z = true;
    let time = written_at
        .to_utc()
        .to_rfc3339_opts(SecondsFormat::Secs, writes_utc_as_z);
    let mut xml = format!(r#"<cp:coreProperties xmlns:cp="{PACKAGE}/metadata/core-properties""#);
    xml += r#" xmlns:dcterms="http://purl.org/dc/terms/""#;
    xml += r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">"#;
    for name in ["created", "modified"] {
        xml += &format!(r#"<dcterms:{name} xsi:type="dcterms:W3CDTF">{time}</dcterms:{name}>"#);
    }
    xml + "</cp:coreProperties>"
}
