"use strict";

const language = document.documentElement.lang;

// fillIn puts values into one of the page's phrases: "{matching} of {all} match".
function fillIn(phrase, values) {
  return phrase.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

// The reader's choices are parameters of the URL, so they survive Back, a reload and a bookmark.
function getParameter(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

// setParameter removes the parameter if the value is empty.
function setParameter(name, value) {
  const url = new URL(location);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(history.state, "", url);
}
