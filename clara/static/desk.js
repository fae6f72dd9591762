// Live updates that leave people alone: a region is replaced only when it has changed and nobody is working in it.

const fingerprint = (region) => region.textContent + (region.dataset.version ?? "");

function edited(field) {
  if (field.matches("select")) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
  return field.matches("[type=checkbox], [type=radio]") ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function inUse(region) {
  const fields = [...region.querySelectorAll("input, textarea, select")];
  const selection = getSelection();
  const focus = region.contains(document.activeElement) ? document.activeElement : null;
  return (
    fields.some((field) => field === focus || edited(field)) ||
    (focus !== null && !focus.id) || // htmx gives the focus back only to an element with an id
    (!selection.isCollapsed && selection.containsNode(region, true))
  );
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const fresh = detail.fragment.querySelector(`#${detail.target.id}`);
  if (!fresh) return;
  detail.shouldSwap = fingerprint(fresh) !== fingerprint(detail.target) && !inUse(detail.target);
  for (const { id } of detail.target.querySelectorAll("details[id][open]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "pulse" && document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.target.id === "pulse") document.getElementById("offline").hidden = Boolean(event.detail.successful);
});
