// The renter's chat. New lines are added and old ones never redrawn, so a screen reader hears each once,
// and the box that somebody is typing in is never replaced.

const byId = (id) => document.getElementById(id);
const say = byId("say");
const box = say.elements.text;
const passes = () => document.querySelectorAll("[name=csrf_token]");

// A frame that is refused its cookie may still have storage. With neither, the chat lasts as long as the page.
function keepPass() {
  const { chat: name, hasCookie } = document.querySelector(".chat").dataset;
  const forget = () => localStorage.removeItem(name);
  try {
    if (hasCookie !== undefined) return forget();
    const kept = localStorage.getItem(name) ?? passes()[0].value;
    localStorage.setItem(name, kept);
    for (const field of passes()) field.value = kept;
    byId("end").addEventListener("submit", forget);
    document.addEventListener("htmx:responseError", ({ detail }) => detail.xhr.status === 400 && forget());
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}
if (window.top !== window) keepPass();

function takeChanges(fresh, isPoll) {
  const lines = [...fresh.querySelectorAll(".bubble")].filter(({ id }) => !byId(id));
  byId("log").append(...lines);
  for (const region of fresh.querySelectorAll("[data-state]")) {
    const shown = byId(region.id);
    const focused = shown.contains(document.activeElement);
    if (shown.dataset.state === region.dataset.state || (isPoll && focused && region.id === "address")) continue;
    shown.replaceWith(region);
    htmx.process(region);
    if (focused) box.focus();
  }
  if (lines.length) byId("scroll").scrollTop = 0;
}

function tell(text, className) {
  Object.assign(byId("notice"), { textContent: text, className });
}

let sending = "";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Clara-Visitor"] = passes()[0].value;
  if (window.top !== window) detail.headers["X-Clara-Framed"] = "yes";
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "pulse" && document.hidden) event.preventDefault();
  if (event.target === say) [sending, box.value] = [box.value, ""];
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const isPoll = detail.requestConfig.verb === "get";
  const fresh = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const notice = fresh.getElementById("notice");
  if (detail.requestConfig.elt === say) {
    if (detail.successful) say.elements.key.value = notice.dataset.key;
    else box.value = `${sending}\n${box.value}`.trim();
  }
  if (detail.successful) takeChanges(fresh, isPoll);
  if (!isPoll) tell(notice?.textContent ?? byId("notice").dataset.offline, notice?.className ?? "notice bad");
});

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (box.value.trim()) say.requestSubmit();
});
