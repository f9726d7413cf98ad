// The answer above a search's hits. What reads the query is loaded with the first one.
"use strict";

/**
 * `8+2` gives a worked answer, a question about a situation a link to its calculator, and others null.
 * @param {string} typed
 * @returns {Promise<?HTMLElement>}
 */
aslSite.quickAnswer = async (typed) => {
  try {
    await Promise.all(["reading", "card"].map((name) => aslSite.script(`static/shorthand/${name}.js`)));
    const understood = await aslSite.readShorthand(typed);
    return understood && (await aslSite.shorthandCard(understood));
  } catch (error) {
    // The hits are still worth showing, as when a file has not been saved for offline use.
    console.warn(error);
    return null;
  }
};
