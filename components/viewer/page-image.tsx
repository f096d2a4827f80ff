"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { isSideways } from "@/lib/documents/geometry";

interface PageImageProps {
  src: string;
  alt: string;
  /** Degrees clockwise, in quarter turns. */
  rotation?: number;
  lazy?: boolean;
  /** `PageBox`es and the like. They lie in the page, so they turn and grow with it. */
  children?: ReactNode;
}

const USUAL_SHAPE = 8.5 / 11;

/** One page, as wide as its container. */
export function PageImage({ src, alt, rotation = 0, lazy, children }: PageImageProps) {
  const [loaded, setLoaded] = useState<{ src: string; shape: number }>();
  const [failed, setFailed] = useState<string>();
  const shape = loaded?.shape ?? USUAL_SHAPE;
  const sideways = isSideways(rotation);

  // Also the ref, because an image that the server rendered may have loaded before this code did.
  function measure(image: HTMLImageElement | null) {
    if (!image?.complete || !image.naturalWidth || loaded?.src === src) return;
    setLoaded({ src, shape: image.naturalWidth / image.naturalHeight });
  }

  return (
    <div
      className="relative bg-white shadow-card ring-1 ring-line"
      style={{ aspectRatio: sideways ? 1 / shape : shape }}
    >
      <div
        className="-translate-1/2 absolute top-1/2 left-1/2"
        style={{ width: `${sideways ? shape * 100 : 100}%`, aspectRatio: shape, rotate: `${rotation}deg` }}
      >
        <img
          ref={measure}
          src={src}
          alt={alt}
          loading={lazy ? "lazy" : undefined}
          draggable={false}
          onLoad={(event) => measure(event.currentTarget)}
          onError={() => setFailed(src)}
          className={clsx("size-full select-none", loaded?.src !== src && "opacity-30")}
        />
        {loaded?.src === src && children}
      </div>
      {failed === src && loaded?.src !== src && (
        <p
          role="alert"
          className="absolute inset-0 grid place-items-center bg-surface p-2 text-center text-muted text-xs"
        >
          This page could not be shown.
        </p>
      )}
    </div>
  );
}
