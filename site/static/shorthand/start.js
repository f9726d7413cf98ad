// The answer above a search's hits. The scripts that read a query are loaded with the first one.
//
// They read it as asl_ref/tables/shorthand/ does, with the data of asl_ref/publish/shorthand.py.
"use strict";

const aslQuickAnswer = (() => {
  /**
   * `8+2` gives a worked answer, and a question about a situation a link to its calculator.
   * @param {string} typed
   * @returns {Promise<HTMLElement | null>}
   */
  async function cardFor(typed) {
    try {
      await Promise.all(
        ["queries", "prefilter", "parser", "card"].map((name) =>
          aslSite.loadScript(`static/shorthand/${name}.js`),
        ),
      );
      return await aslShorthandCard.cardFor(typed);
    } catch (error) {
      // The hits are still worth showing, as when a file has not been saved for offline use.
      console.warn(error);
      return null;
    }
  }

  return { cardFor };
})();
