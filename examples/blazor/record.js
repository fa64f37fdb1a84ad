// Starts Blazor with the log profiler on, and adds downloadLog() for the browser's console.

/**
 * @typedef {object} BlazorGlobal
 * @property {(options: {configureRuntime(dotnet: {withConfig(config: object): void}): void}) => Promise<void>} start
 * @property {{Module: {FS: {readFile(path: string): BlobPart}}}} runtime
 */
const page = /** @type {typeof globalThis & {Blazor: BlazorGlobal, downloadLog(): void}} */ (
  globalThis
);
const logName = "output.mlpd";

page.Blazor.start({
  configureRuntime(dotnet) {
    dotnet.withConfig({
      logProfilerOptions: {
        takeHeapshot: "Mlpd.Profiler::TakeHeapshot",
        configuration: `log:nodefaults,alloc,output=${logName}`,
      },
    });
  },
});

page.downloadLog = () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([page.Blazor.runtime.Module.FS.readFile(logName)]));
  link.download = logName;
  link.click();
};
