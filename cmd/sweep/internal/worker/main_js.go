// Command worker is the engine of a published site: package tryit, compiled to WebAssembly. It runs in
// a web worker, where site/assets/worker.js passes it the page's requests and the lesson's files.
package main

import (
	"context"
	"syscall/js"

	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/report/canvas/typeset"
)

func main() {
	panel, err := tryit.OpenLesson([]byte(js.Global().Get("lesson").String()))
	if err != nil {
		js.Global().Call("onEngineFailed", err.Error())
		return
	}
	typeset.LoadFonts()
	trainer := tryit.NewTrainer()

	// respond(request, onUpdate, onEnd) starts a try, and returns the function that cancels it.
	respond := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		request := []byte(arguments[0].String())
		onUpdate := arguments[1]
		onEnd := arguments[2]
		ctx, cancel := context.WithCancel(context.Background())
		cancelFromJS := js.FuncOf(func(js.Value, []js.Value) any {
			cancel()
			return nil
		})
		go func() { // a function that JavaScript calls must not block
			defer cancelFromJS.Release()
			defer onEnd.Invoke()
			defer cancel()
			trainer.Respond(ctx, panel, request, func(update []byte) { onUpdate.Invoke(string(update)) })
		}()
		return cancelFromJS
	})
	js.Global().Call("onEngineReady", respond)
	select {}
}
