/** The migration report's styles, on top of the page's. */

export const REPORT_CSS = `
html{scroll-padding-top:110px}
.alarm{margin:14px 0 0;padding:8px 14px;border-left:4px solid var(--red);background:var(--red-bg);font-weight:600}
.overview{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(420px,100%),1fr));gap:16px;margin:18px 0}
.overview h2{font-size:15px;margin:0 0 8px}
.overview ul,.overview ol{margin:0 0 10px;padding-left:20px}
.overview .chart,.overview .legend{list-style:none;padding:0}
.chart li{margin-bottom:10px}
.label{display:flex;flex-wrap:wrap;justify-content:space-between;gap:0 16px}
.bar{display:flex;gap:2px;height:14px;margin-top:2px}
.bar span{min-width:3px;border-radius:3px}
.legend{font-size:13px;color:var(--muted)}
.swatch{display:inline-block;width:10px;height:10px;margin-right:6px;border-radius:2px}
.migrated{background:var(--green)}.prepared{background:var(--blue)}.held{background:#d99a1b}
.unchanged{background:var(--grey)}.ignored{background:var(--purple)}
#filters{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;align-items:center;gap:8px;padding:10px 0;
background:var(--bg);border-bottom:1px solid var(--line)}
#filters label{font-weight:600}
select,input,button{font:inherit;color:inherit;background:var(--panel);border:1px solid var(--line);border-radius:6px;
padding:4px 8px;margin-right:8px}
input{flex:1 1 160px;max-width:360px}
#count{margin-left:auto}
.card{display:grid;grid-template-columns:minmax(0,5fr) minmax(0,8fr);margin-bottom:12px;border:1px solid var(--line);
border-radius:8px;overflow:hidden;content-visibility:auto;contain-intrinsic-size:auto 140px}
.notes{padding:12px 16px 4px;overflow-wrap:anywhere}
.notes:only-child{grid-column:1/-1}
.notes p{margin-bottom:4px}
details.group>summary{margin-bottom:8px}
.note,.support{margin-bottom:12px}
.place{color:var(--muted);overflow-wrap:anywhere}
.badge{padding:1px 8px;border-radius:10px;font-size:12px;font-weight:600;white-space:nowrap}
.review{color:var(--amber);background:var(--amber-bg)}.fixed{color:var(--green);background:var(--green-bg)}
.hint{color:var(--blue);background:var(--blue-bg)}.retired{color:var(--red);background:var(--red-bg)}
.hold{margin-bottom:16px;padding-left:14px;border-left:4px solid #d99a1b}
.hold h3{margin-bottom:8px}
.hold>.card{margin-bottom:6px}
details table{margin:6px 0 14px;font-size:14px}
td{overflow-wrap:anywhere}
.code{padding:8px 0;background:var(--panel);border-left:1px solid var(--line);font:12.5px/1.55 var(--mono);tab-size:2}
.code div{display:flex;border-left:3px solid transparent}
.code i{flex:none;width:5.5ch;text-align:right;font-style:normal;color:var(--muted);user-select:none}
.code i:last-of-type{width:3ch;text-align:center}
.code div>span{min-width:0;padding-right:8px;white-space:pre-wrap;overflow-wrap:anywhere}
.code hr{margin:6px 0;border:0;border-top:1px dashed var(--line)}
.code .here{border-left-color:#d99a1b;background:var(--amber-bg)}
.code .add{background:var(--green-bg)}.code .del{background:var(--red-bg)}
mark{color:inherit;border-radius:2px}
.add mark{background:#2ea04340}.del mark{background:#f8514940}
.c{color:var(--muted)}.s{color:var(--blue)}.k{color:var(--purple)}.n{color:var(--amber)}
.rule{max-width:860px;margin-bottom:18px}
@media (max-width:860px){main{padding:16px 12px}.card{grid-template-columns:minmax(0,1fr)}.code{border-left:0}
#filters{position:static}}
@media print{#filters{display:none}.card{content-visibility:visible;break-inside:avoid}}
`;
