// What is remembered between sessions about the bundles that were opened. A bundle is its list of paths.
#pragma once

#include <QList>
#include <QStringList>

#include "model/base/time_scale.h"

namespace etscope {

constexpr int kMostRecentBundles = 8;

/// The latest first.
QList<QStringList> recentBundles();
void noteRecentBundle(const QStringList& paths);
void clearRecentBundles();

/// `whisper`, or `etdump.etdp and 2 more`.
QString bundleTitle(const QStringList& paths);

/// The display unit is one for all bundles. What a tick is belongs to a device, so each bundle has its own.
TimeScale rememberedTimeScale(const QStringList& paths);
void rememberTimeScale(const QStringList& paths, const TimeScale& scale);

}  // namespace etscope
