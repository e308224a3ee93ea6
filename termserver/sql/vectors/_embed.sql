-- A phrase's vector, from a model that can compute it in SQL.
create or replace function _embed(model stored_model, phrase text)
returns vector
language plpgsql stable parallel safe as $$
begin
    case model.name
        when 'termvec' then
            return (_termvec_likeliest(model, coalesce(phrase, ''))).embedding;
        when 'snomed2vec' then
            return _sum_of_words(model, phrase);
        when 'text2node' then
            raise invalid_parameter_value using message =
                'text2node encodes phrases in Python. Run `termserver encode` on your table, then use `nearest`.';
        else
            raise invalid_parameter_value using message = format(
                '%s has vectors of concepts, not of phrases. Use it with `similar`.', model.name);
    end case;
end
$$;
