#pragma once

#include <QStringList>
#include <QWidget>
#include <map>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace etscope {

/// The options of `etscope-cli record`, which checks them. Each field is named after its option.
class RecordForm : public QWidget {
    Q_OBJECT

public:
    RecordForm();

    /// Fills in the program, unless there is one.
    void suggestProgram(const QString& path);
    bool hasProgram() const;
    QString folder() const;
    QStringList arguments() const;
    /// Keeps what runs programs, and where, for the next start.
    void remember() const;

signals:
    void programChanged();

private:
    enum class Browse { None, File, Files, Folder };

    struct Field {
        QLineEdit* edit = nullptr;
        /// With its button.
        QWidget* row = nullptr;
    };

    void addField(const QString& option, const QString& label, const QString& hint,
                  Browse browse = Browse::None);
    void addTargetFields();
    void showFieldsOfTarget();
    /// Empty for a field that is hidden.
    QString valueOf(const QString& option) const;

    QFormLayout* layout_;
    QComboBox* target_;
    QCheckBox* sendsRunner_;
    QCheckBox* logsTensors_;
    std::map<QString, Field> fields_;
};

}  // namespace etscope
