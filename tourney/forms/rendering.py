from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Draws every form, allauth's too, with the project's own two templates."""

    form_template_name = "components/form.html"
    field_template_name = "components/field.html"
